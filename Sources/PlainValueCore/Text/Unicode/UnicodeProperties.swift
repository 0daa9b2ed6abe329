/// Unicode's General_Category. The order is that of the generated table.
enum GeneralCategory: UInt8, BitwiseCopyable {
  case lu, ll, lt, lm, lo, mn, mc, me, nd, nl, no, pc, pd, ps, pe, pi, pf, po, sm, sc, sk, so
  case zs, zl, zp, cc, cf, cs, co, cn

  init(of scalar: UInt32) {
    let record = lastRecord(in: UnicodeTables.categories, width: 8, notAfter: scalar)
    self = GeneralCategory(rawValue: record[6] &- ascii("a")) ?? .cn
  }

  var isLetter: Bool { rawValue <= Self.lo.rawValue }
  var isMark: Bool { self == .mn || self == .mc || self == .me }
}

/// What a letter, mark or digit is to a host's name. The order is that of the generated table.
enum LabelRole: UInt8, BitwiseCopyable {
  case refused, allowed, virama, greek, hebrew, japanese, joining

  init(of scalar: UInt32) {
    let category = GeneralCategory(of: scalar)
    let isCandidate = category.isLetter || category == .mn || category == .mc || category == .nd
    let record = lastRecord(in: UnicodeTables.labelRoles, width: 8, notAfter: scalar)
    self =
      isCandidate && category != .lu ? LabelRole(rawValue: record[6] &- ascii("a")) ?? .refused : .refused
  }
}

/// The lower-case letter of a capital, if each maps to the other alone.
@inline(__always) func lowercasePartner(of scalar: UInt32) -> UInt32? {
  if scalar >= 0x80 { return partner(of: scalar, in: UnicodeTables.capitals) }
  return UInt8(truncatingIfNeeded: scalar).isUppercase ? scalar | 0x20 : nil
}

/// The capital of a lower-case letter, if each maps to the other alone.
@inline(__always) func capitalPartner(of scalar: UInt32) -> UInt32? {
  if scalar >= 0x80 { return partner(of: scalar, in: UnicodeTables.lowercaseLetters) }
  return UInt8(truncatingIfNeeded: scalar).isLowercase ? scalar & ~0x20 : nil
}

private func partner(of scalar: UInt32, in table: Bytes) -> UInt32? {
  let record = lastRecord(in: table, width: 23, notAfter: scalar)
  guard scalar <= codePoint(in: record, at: 7) else { return nil }
  let distance = scalar &- codePoint(in: record, at: 0)
  if record[14] == ascii("2"), distance & 1 == 1 { return nil }
  return codePoint(in: record, at: 16) &+ distance
}

private func codePoint(in record: Bytes, at offset: Int) -> UInt32 {
  var value: UInt32 = 0
  for digit in record.slice(offset, offset &+ 6) { value = value &<< 4 | UInt32(digit.hexValue ?? 0) }
  return value
}

/// Hex digits sort as their values do, so the search spells `scalar` once and decodes no record.
@inline(__always) private func lastRecord(in table: Bytes, width: Int, notAfter scalar: UInt32) -> Bytes {
  var spelling: UInt64 = 0
  for place in (0..<6).reversed() {
    spelling = spelling &<< 8 | UInt64(UInt8(truncatingIfNeeded: scalar &>> (4 &* place)).hexDigit)
  }
  var found = 0
  var candidates = table.count / width
  while candidates > 1 {
    let half = candidates / 2
    let lead = UnsafeRawPointer(table.base + (found &+ half) &* width).loadUnaligned(as: UInt64.self)
    if UInt64(bigEndian: lead) &>> 16 <= spelling { found &+= half }
    candidates &-= half
  }
  return table.from(found &* width)
}
