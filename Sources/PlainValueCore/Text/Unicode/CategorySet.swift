/// General categories, one bit each.
struct CategorySet: BitwiseCopyable {
  var bits: UInt32 = 0

  init() {}

  /// The categories that a short or long name stands for: `Lu`, `Uppercase_Letter`, `L`.
  init?(named name: Bytes) {
    if let index = Self.entry(naming: name, in: Self.categoryNames) {
      self.init()
      bits = 1 &<< index
      return
    }
    switch Self.entry(naming: name, in: Self.groupNames) {
    case 0: self.init(.lu, through: .lt)
    case 1: self.init(.lu, through: .lo)
    case 2: self.init(.mn, through: .me)
    case 3: self.init(.nd, through: .no)
    case 4: self.init(.pc, through: .po)
    case 5: self.init(.sm, through: .so)
    case 6: self.init(.zs, through: .zp)
    case 7: self.init(.cc, through: .cn)
    default: return nil
    }
  }

  private init(_ first: GeneralCategory, through last: GeneralCategory) {
    bits = 2 &<< last.rawValue &- 1 &<< first.rawValue
  }

  func contains(_ scalar: UInt32) -> Bool {
    bits != 0 && bits &>> GeneralCategory(of: scalar).rawValue & 1 == 1
  }

  /// Which of the entries, each ended by `;`, has `name` among its names.
  private static func entry(naming name: Bytes, in entries: Bytes) -> Int? {
    var (number, start) = (0, 0)
    for index in 0..<entries.count where entries[index] == ascii(" ") || entries[index] == ascii(";") {
      if index > start, entries.slice(start, index) == name { return number }
      if entries[index] == ascii(";") { number += 1 }
      start = index + 1
    }
    return nil
  }

  /// In the order of `GeneralCategory`.
  private static var categoryNames: Bytes {
    """
    Lu Uppercase_Letter; Ll Lowercase_Letter; Lt Titlecase_Letter; Lm Modifier_Letter; Lo Other_Letter; \
    Mn Nonspacing_Mark; Mc Spacing_Mark; Me Enclosing_Mark; \
    Nd Decimal_Number digit; Nl Letter_Number; No Other_Number; \
    Pc Connector_Punctuation; Pd Dash_Punctuation; Ps Open_Punctuation; Pe Close_Punctuation; \
    Pi Initial_Punctuation; Pf Final_Punctuation; Po Other_Punctuation; \
    Sm Math_Symbol; Sc Currency_Symbol; Sk Modifier_Symbol; So Other_Symbol; \
    Zs Space_Separator; Zl Line_Separator; Zp Paragraph_Separator; \
    Cc Control cntrl; Cf Format; Cs Surrogate; Co Private_Use; Cn Unassigned;
    """
  }

  private static var groupNames: Bytes {
    """
    LC Cased_Letter; L Letter; M Mark Combining_Mark; N Number; P Punctuation punct; S Symbol; \
    Z Separator; C Other;
    """
  }
}
