/// The `formats` rule: the values of `format` that are held to. Any other only annotates.
struct EnforcedFormats: BitwiseCopyable {
  /// The date formats in the order of `DateKind`, then the others in that of `Format`.
  private static var names: Vocabulary { Catalogue.Format.names }

  /// A bit for each name. The first five are the default.
  private var bits: UInt16 = 0b11111
  private var isStated = false

  init(in source: inout RulesSource) throws(Fault) {
    guard let node = try source.member("formats", of: 0) else { return }
    (bits, isStated) = (0, true)
    for name in try source.elements(node) { bits |= 1 << (try source.choice(name, Self.names)) }
  }

  /// Nil if the format means nothing under these rules.
  func test(for name: Bytes) -> Check.Test? {
    if name == "duration", !isStated { return .format(.unenforcedDuration) }
    guard let index = Self.names.index(of: name), bits >> index & 1 == 1 else { return nil }
    if let kind = DateKind(rawValue: UInt8(index)) { return .date(kind) }
    return Format(rawValue: UInt8(index) - Catalogue.Format.uuid.rawValue).map { .format($0) }
  }
}
