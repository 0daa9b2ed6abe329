/// A member as it will be written.
struct Member: BitwiseCopyable {
  enum Role: UInt8, BitwiseCopyable {
    case property, other, data, omitted
    /// It has the name of a property that takes its value from elsewhere. The binder takes it out.
    case displaced
  }

  /// `"key":`, readable as whole blocks.
  var written: Bytes
  var shape: Shape.Reference
  var key: UInt32 = 0
  var value: UInt32 = 0
  var watch: Int32 = -1
  var property: UInt16 = 0
  var role: Role
  var setting: Shaper.Setting = []
  /// Its key collides with that of the member before it, and their values must come out the same.
  var isRival = false
  /// The `unknown` rule applies to it.
  var isUnknown = false
  /// Its value is the list of numbered keys.
  var isCollected = false
  /// Its property found it by something other than the property's exact name.
  var isIndirect = false
  /// `keys` takes its key for an id or a locale, and leaves it alone.
  var isSpared = false

  init(written: Bytes, shape: Shape.Reference, role: Role) {
    self.written = written
    self.shape = shape
    self.role = role
  }

  mutating func displace(by index: Int, of object: Ref<ObjectShape>) {
    (role, property, watch, written) = (
      .displaced, UInt16(index), -1, object.properties[index].written
    )
  }

  @inline(__always) func isReported(under object: Shape.Reference) -> Bool {
    isUnknown && object.unknown == .report
  }
  /// Whether `coerce` deals with a blank or a null that its shape refuses.
  @inline(__always) var mayBeBlank: Bool {
    role == .property && shape.coerces && shape.onNull == .error
      && !shape.statesOnInvalid
  }
  @inline(__always) var isEpoch: Bool { setting.contains(.underEpochKey) }
}

/// Says what becomes of one key under a shape. The binder and the one-pass writer both ask it, and
/// cache the answer.
struct MemberFinder: ~Copyable {
  typealias ClaimList = UnsafeMutablePointer<Claim>?

  let rules: Ref<Rules>
  var cleaner = Cleaner()
  private var regexScratch = RegexScratch()
  private var written = Buffer<UInt8>()

  init(rules: Ref<Rules>) { self.rules = rules }

  mutating func removeAll(keepingAtMost limit: Int) {
    cleaner.removeAll(keepingAtMost: limit)
    regexScratch.removeAll(keepingAtMost: limit)
    written.removeAll(keepingAtMost: limit)
  }

  /// The property that a key serves if it meets no other key.
  mutating func property(for key: Bytes, _ object: Ref<ObjectShape>) throws(Fault) -> Int? {
    if object.properties.isEmpty { return nil }
    if let own = object.names.find(key), !object.properties[own].hasPath { return own }
    let (exact, alike) = try claims(on: key, object)
    guard let first = exact?.pointee.property ?? alike?.pointee.property else { return nil }
    return min(first, alike?.pointee.property ?? first)
  }

  mutating func claims(on key: Bytes, _ object: Ref<ObjectShape>) throws(Fault)
    -> (exact: ClaimList, alike: ClaimList)
  {
    let alikes = object.alikes
    let alike = alikes.lists.isEmpty ? nil : alikes.first(on: try cleaner.alikeForm(of: key))
    return (object.aliases.first(on: key), alike)
  }

  /// Which of `fields` a numbered key fills, and its number without leading zeros. The digits last until
  /// the next call.
  mutating func slot(for key: Bytes, among fields: Table<CollectedField>) throws(Fault)
    -> (field: Int, digits: Bytes)?
  {
    let text = rules.keys == .keep ? key : try cleaner.alikeForm(of: key)
    for field in fields.indices {
      guard var digits = fields[field].key?.digits(in: text) else { continue }
      while digits.count > 1, digits[0] == ascii("0") { digits = digits.from(1) }
      return (field, digits)
    }
    return nil
  }

  /// What becomes of a key that meets no other, unless it is a numbered one.
  @inline(__always) mutating func member(for token: StringToken, _ shape: Shape.Reference, keysAreData: Bool)
    throws(Fault)
    -> Member
  {
    let key = try cleaner.decode(token)
    let object = shape.object.unsafelyUnwrapped
    if object.isBare, rules.epochKeys.isEmpty {
      let isData = object.othersAreData
      let style = isData || keysAreData ? .keep : object.keys
      written.removeAll()
      try cleaner.write(
        key: key, isEncoded: token.traits.contains(.encoded), as: style, to: &written)
      try written.reserve(extra: ByteBlock.size)
      var member = Member(
        written: written.bytes, shape: object.others[0], role: isData ? .data : .other)
      member.isSpared = cleaner.hasSparedKey
      return member
    }
    let property = try property(for: key, object)
    var member = try member(for: key, property: property, shape, keysAreData: keysAreData)
    if property == nil, !object.sourced.isEmpty, let namesake = try namesake(of: key, member, object),
      object.properties[namesake].hasPath
    {
      member.displace(by: namesake, of: object)
    }
    return member
  }

  /// For a key that no property took: the property whose name it has, or would have in the output.
  mutating func namesake(of key: Bytes, _ member: Member, _ object: Ref<ObjectShape>)
    throws(Fault) -> Int?
  {
    if let own = object.names.find(key) { return own }
    if member.role == .property { return Int(member.property) }
    guard member.role == .omitted else { return nil }
    return object.names.find(try cleaner.convert(key, to: object.keys))
  }

  /// A numbered key counts as a property's.
  mutating func role(of token: StringToken, _ shape: Shape.Reference) throws(Fault) -> Member.Role {
    for collector in shape.object.unsafelyUnwrapped.collectors {
      if try slot(for: cleaner.decode(token), among: collector.fields) != nil { return .property }
    }
    return try member(for: token, shape, keysAreData: false).role
  }

  /// What becomes of a key. Unless it is a property's, `written` lasts only until the next call.
  mutating func member(for key: Bytes, property given: Int?, _ shape: Shape.Reference, keysAreData: Bool)
    throws(Fault) -> Member
  {
    let object = shape.object.unsafelyUnwrapped
    let epochKeys = rules.epochKeys
    let isEpoch = try cleaner.isEpoch(key, epochKeys)
    var property = given
    if property == nil, object.keys == .identifier, !object.properties.isEmpty {
      property = object.names.find(try cleaner.convert(key, to: .identifier))
    }
    if property == nil {
      var bits = try object.patterns.matchingBits(key, scratch: &regexScratch)
      var role: Member.Role = bits != 0 || object.othersAreData ? .data : .other
      let isUnknown = role == .other && !keysAreData && object.statesProperties
      if isUnknown, shape.unknown == .drop { role = .omitted }
      let name = try cleaner.convert(key, to: role == .other && !keysAreData ? object.keys : .keep)
      // The schema describes the output, so it applies to the converted key too.
      if role == .other, !object.properties.isEmpty { property = object.names.find(name) }
      if role == .other, !object.isClosed {
        bits = try object.patterns.matchingBits(name, scratch: &regexScratch)
      }
      if property == nil {
        written.removeAll()
        try written.append(quoting: name)
        try written.append(ascii(":"))
        try written.reserve(extra: ByteBlock.size)
        var member = Member(written: written.bytes, shape: object.others[bits], role: role)
        if isEpoch { member.setting = .underEpochKey }
        member.isUnknown = isUnknown
        member.isSpared = cleaner.hasSparedKey
        return member
      }
    }
    let found = object.properties[property.unsafelyUnwrapped]
    var member = Member(written: found.written, shape: found.shape, role: .property)
    member.watch = found.watch
    member.isIndirect = key != found.name
    member.property = UInt16(property.unsafelyUnwrapped)
    if try isEpoch ? true : cleaner.isEpoch(found.name, epochKeys) { member.setting = .underEpochKey }
    return member
  }
}
