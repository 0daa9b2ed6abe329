/// Follows a document's keys, colons, commas and brackets, and the way to `root` through them. Unlike the
/// scanner it can stop between any two tokens: its caller shows it each one's first byte, and passes the token.
struct Walker: ~Copyable {
  enum Symbol { case comma, colon, close, key, value, trailingComma, unexpected }

  /// A container on the way to `root`. The one at each depth is matched against the step with that number.
  struct Waypoint: BitwiseCopyable {
    var start: Place
    var matcher: RootMatcher
    /// Whether a `*` has met an array, here or further out.
    var isSpread: Bool
  }

  /// What has to come next, as the fault if something else does.
  private(set) var wanted = Fault.Kind.value
  private(set) var containers = Buffer<Container>()
  /// For the outermost containers, as far as they are on the way.
  private(set) var way = Buffer<Waypoint>()
  private var followsComma = false

  @inline(__always) var container: Container { containers.isEmpty ? .none : containers.last }
  /// Whether the innermost container is on the way.
  @inline(__always) var isInsideWay: Bool { way.count == containers.count }
  /// Whether the value that comes next is.
  @inline(__always) var isAtWay: Bool { isInsideWay && (way.isEmpty || way.last.matcher.isAtMatch) }

  /// What has to come after a value.
  @inline(__always) var follower: Fault.Kind {
    container == .none ? .end : container == .array ? .commaOrBracket : .commaOrBrace
  }

  /// What the byte starts here. It passes a comma or a colon, and has to be told when anything else is passed.
  @inline(__always) mutating func take(first byte: UInt8, _ grammar: Grammar) -> Symbol {
    switch (wanted, byte) {
    case (.commaOrBracket, ascii(",")), (.commaOrBrace, ascii(",")):
      (wanted, followsComma) = (wanted == .commaOrBrace ? .key : .value, true)
      if isInsideWay { way.last.matcher.passComma() }
      return .comma
    case (.colon, ascii(":")):
      wanted = .value
      return .colon
    case (.commaOrBracket, ascii("]")), (.commaOrBrace, ascii("}")): return .close
    case (.value, ascii("]")) where container == .array, (.key, ascii("}")):
      return followsComma && !grammar.isRelaxed ? .trailingComma : .close
    case (.key, .quote): return .key
    default: return wanted == .value ? .value : .unexpected
    }
  }

  /// False if the key makes `root` ambiguous.
  @inline(__always) mutating func pass(key: Bytes) -> Bool {
    wanted = .colon
    return !isInsideWay || way.last.matcher.pass(key: key)
  }

  @inline(__always) mutating func passValue() { wanted = follower }

  /// In a container at the end of the way each item is on it, as if `root` had one more `*`.
  mutating func open(_ opened: Container, towards root: Table<Bytes>, at start: Place) throws(Fault) {
    if isAtWay {
      if !way.isEmpty { way.last.matcher.hasMatched = true }
      let matcher = RootMatcher(way.count < root.count ? root[way.count] : "*", in: opened)
      let isSpread = matcher.spreads || (!way.isEmpty && way.last.isSpread)
      try way.append(Waypoint(start: start, matcher: matcher, isSpread: isSpread))
    }
    try containers.append(opened)
    (wanted, followsComma) = (opened == .array ? .value : .key, false)
  }

  @inline(__always) mutating func close() {
    containers.count &-= 1
    way.count = min(way.count, containers.count)
    wanted = follower
  }
}
