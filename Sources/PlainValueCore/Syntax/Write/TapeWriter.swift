/// Writes a value of a tape as it stands, with no white space.
struct TapeWriter: ~Copyable {
  enum Form {
    case compact
    /// Members sorted and numbers exact, so that equal values, and only they, give equal bytes.
    case fingerprint
  }

  private var tour = Tour()
  private var sorter = MemberSorter()
  private var scratch = Buffer<UInt8>()

  /// How many bytes `areEqual` has just compared.
  var comparedCount: Int { scratch.count }

  mutating func removeAll(keepingAtMost limit: Int) {
    tour.removeAll(keepingAtMost: limit)
    sorter.removeAll(keepingAtMost: limit)
    scratch.removeAll(keepingAtMost: limit)
  }

  /// False if a number's exponent is too long for a fingerprint.
  @discardableResult mutating func write(
    _ root: Int, of tape: borrowing Tape, as form: Form, to output: inout Buffer<UInt8>
  ) throws(Fault) -> Bool {
    guard form == .fingerprint, tape.isContainer(tape.resolved(root)) else {
      return try output.append(root, of: tape, as: form, &tour, &sorter)
    }
    scratch.removeAll()
    try sorter.begin()
    guard try scratch.append(root, of: tape, as: form, &tour, &sorter) else { return false }
    try sorter.append(&scratch, to: &output)
    return true
  }

  /// Whether two values are written alike.
  @inline(never) mutating func areEqual(_ one: Int, _ other: Int, of tape: borrowing Tape) throws(Fault)
    -> Bool
  {
    scratch.removeAll()
    _ = try scratch.append(one, of: tape, as: .compact, &tour, &sorter)
    let middle = scratch.count
    _ = try scratch.append(other, of: tape, as: .compact, &tour, &sorter)
    return scratch.bytes.upTo(middle) == scratch.bytes.from(middle)
  }
}

extension Buffer<UInt8> {
  /// Keeps the members' order, and for a fingerprint tells the sorter of them.
  @inline(never) fileprivate mutating func append(
    _ root: Int, of tape: borrowing Tape, as form: TapeWriter.Form, _ tour: inout Tour,
    _ sorter: inout MemberSorter
  ) throws(Fault) -> Bool {
    tour.begin(at: root)
    while let stop = try tour.next(in: tape) {
      switch stop {
      case .end(let isObject):
        if last == ascii(",") {
          count &-= 1
          if isObject, form == .fingerprint { try sorter.endObject(in: &self) }
        }
        try append(isObject ? ascii("}") : ascii("]"))
      case .value(let node):
        if let key = tour.key {
          if form == .fingerprint { try sorter.beginMember(at: count &- 1, isFirst: last == ascii("{")) }
          try append(tape.string(key))
          try append(ascii(":"))
        }
        switch tape.kind(node) {
        case .array, .object:
          try append(tape.kind(node) == .array ? ascii("[") : ascii("{"))
          continue
        case .string: try append(tape.string(node))
        case .nonFinite: try append("null")
        case .number where form == .fingerprint:
          guard let number = ExactDecimal(tape.text(node)) else { return false }
          try number.appendNormalForm(to: &self)
        default: try append(tape.text(node))
        }
      }
      try append(ascii(","))
    }
    count -= 1
    return true
  }
}
