// A TZif file (RFC 8536) is one block with 4-byte times, or from version 2 on that block, another
// with 8-byte times, and a POSIX TZ string between newlines. A block is:
//
//   "TZif" version … six counts │ times │ each time's type │ types: offset, 2 bytes │ what we skip

extension Zone {
  /// The zone in a TZif file, which may be any bytes. Nil if it is malformed or counts leap seconds.
  @_optimize(size) package static func parsing(tzif: Bytes, in arena: inout Arena) throws(Fault) -> Zone? {
    guard var block = ZoneBlock(tzif, timeSize: 4) else { return nil }
    var footer: Bytes = ""
    if tzif[4] != 0 {
      guard let wide = ZoneBlock(block.rest, timeSize: 8), wide.rest.first == ascii("\n"),
        let length = wide.rest.from(1).index(of: ascii("\n"))
      else { return nil }
      block = wide
      footer = wide.rest.slice(1, 1 + length)
    }

    guard var offset = block.offset(ofType: 0) else { return nil }
    var zone = Zone(firstOffset: offset)
    zone.changes = try arena.table(repeating: Change(clock: 0, offset: 0), count: block.changeTypes.count)
    for index in zone.changes.indices {
      guard let next = block.offset(ofType: Int(block.changeTypes[index])),
        index == 0 || block.time(at: index - 1) < block.time(at: index)
      else { return nil }
      let time = min(max(block.time(at: index), .min / 2), .max / 2)
      zone.changes[index] = Change(clock: time + Int64(max(offset, next)), offset: next)
      offset = next
    }

    if footer.isEmpty { return zone }
    var cursor = DateCursor(footer)
    guard let standard = cursor.posixOffset() else { return nil }
    if zone.changes.isEmpty { zone.firstOffset = standard }
    if cursor.isAtEnd { return zone }
    guard let rule = YearlyRule(standard: standard, rest: &cursor) else { return nil }
    zone.yearlyRule = UnsafePointer(try arena.store(rule))
    return zone
  }
}

private struct ZoneBlock {
  private let timeSize: Int
  private let times: Bytes
  let changeTypes: Bytes
  private let types: Bytes
  /// What follows the block.
  let rest: Bytes

  init?(_ bytes: Bytes, timeSize: Int) {
    let headerSize = 44
    guard bytes.count >= headerSize, bytes.hasPrefix("TZif") else { return nil }
    func count(_ place: Int) -> Int { Int(Self.integer(bytes.from(20 + 4 * place).upTo(4))) }
    // With counts this small, no sum below overflows 32 bits.
    guard (0..<6).allSatisfy({ (0..<1 << 24).contains(count($0)) }), count(2) == 0 else { return nil }
    let flagCount = count(0) + count(1)
    let changeCount = count(3)
    let typeCount = count(4)
    let nameBytes = count(5)

    let changeTypesStart = headerSize + changeCount * timeSize
    let typesStart = changeTypesStart + changeCount
    let typesEnd = typesStart + typeCount * 6
    guard typesEnd + nameBytes + flagCount <= bytes.count else { return nil }
    self.timeSize = timeSize
    times = bytes.slice(headerSize, changeTypesStart)
    changeTypes = bytes.slice(changeTypesStart, typesStart)
    types = bytes.slice(typesStart, typesEnd)
    rest = bytes.from(typesEnd + nameBytes + flagCount)
  }

  func time(at index: Int) -> Int64 { Self.integer(times.from(index * timeSize).upTo(timeSize)) }

  /// Nil if there is no such type, or its offset is a day or more.
  func offset(ofType type: Int) -> Int? {
    guard type * 6 < types.count else { return nil }
    let offset = Self.integer(types.from(type * 6).upTo(4))
    return offset.magnitude < secondsPerDay ? Int(offset) : nil
  }

  /// Signed and big-endian.
  private static func integer(_ bytes: Bytes) -> Int64 {
    bytes.reduce(bytes[0] < 0x80 ? 0 : -1) { $0 &<< 8 | Int64($1) }
  }
}
