/// Whether the text is a language with a script, a region or both: `pt-BR`, `zh-Hant`, `sr-Latn-RS`. `loosely`, an
/// underscore may part them, and a code of two letters need not be the standard's: `pt_BR`, `en-UK`, `iw_IL`.
@inline(__always) func isLocaleTag(_ text: Bytes, loosely: Bool) -> Bool {
  guard (5...12).contains(text.count), loosely || text[2] == ascii("-") || text[3] == ascii("-") else {
    return false
  }
  return ISOCodes.spell(text, loosely: loosely)
}

enum ISOCodes {
  /// Whether a code is that of a well-known language, and seldom anything else.
  static func isCommonLanguage(_ code: Bytes, loosely: Bool) -> Bool {
    commonLanguages.index(of: code) != nil || (loosely && fairlyCommonLanguages.index(of: code) != nil)
  }

  @inline(never) fileprivate static func spell(_ tag: Bytes, loosely: Bool) -> Bool {
    func cut(_ text: Bytes) -> (Bytes, Bytes)? { (loosely ? text.cut(at: "_") : nil) ?? text.cut(at: "-") }
    func isSmallPair(_ code: Bytes) -> Bool { code.count == 2 && code[0].isLowercase && code[1].isLowercase }
    guard let (language, rest) = cut(tag), rest.count >= 2 else { return false }
    let (script, region) = cut(rest) ?? (rest.count == 4 ? (rest, "") : ("", rest))
    guard script.count == 4 ? scripts.index(of: script) != nil : region == rest else { return false }
    if loosely, isSmallPair(language), region.count == 2, region[0].isUppercase, region[1].isUppercase {
      return true
    }
    guard languages.index(of: language) != nil else { return false }
    if script == rest || regions.index(of: region) != nil { return true }
    // In lower case, many a name is made of two codes: `to-do`, `as-is`, `ca-id`.
    guard isSmallPair(region), region != "id", isCommonLanguage(language, loosely: loosely) else {
      return false
    }
    return loosely
      || regions.contains { $0.count == 2 && $0[0].lowercased == region[0] && $0[1].lowercased == region[1] }
  }

  /// ISO 639-1, and some widely translated languages that it lacks.
  private static var languages: Vocabulary {
    """
    aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de \
    dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id \
    ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln lo lt lu \
    lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl ps pt qu \
    rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl tn to tr \
    ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu ast ceb chr ckb fil gsw haw kok yue
    """
  }

  /// Those that are no English word, and so count with a region in lower case too.
  private static var commonLanguages: Vocabulary {
    "ar bg cs da de el en es fi fr he hu ja ko nb nl pl pt ro ru sv th tr uk vi zh"
  }

  private static var fairlyCommonLanguages: Vocabulary { "bn ca et fa lv sk sl sw ta ur" }

  /// Those of ISO 15924 that tell two ways to write one language apart.
  private static var scripts: Vocabulary {
    "Adlm Arab Beng Cans Cyrl Deva Guru Hang Hans Hant Hebr Jpan Kore Latn Mong Mtei Olck Tfng Vaii"
  }

  /// ISO 3166-1, and Latin America.
  private static var regions: Vocabulary {
    """
    AD AE AF AG AI AL AM AO AQ AR AS AT AU AW AX AZ BA BB BD BE BF BG BH BI BJ BL BM BN BO BQ BR BS BT \
    BV BW BY BZ CA CC CD CF CG CH CI CK CL CM CN CO CR CU CV CW CX CY CZ DE DJ DK DM DO DZ EC EE EG EH \
    ER ES ET FI FJ FK FM FO FR GA GB GD GE GF GG GH GI GL GM GN GP GQ GR GS GT GU GW GY HK HM HN HR HT \
    HU ID IE IL IM IN IO IQ IR IS IT JE JM JO JP KE KG KH KI KM KN KP KR KW KY KZ LA LB LC LI LK LR LS \
    LT LU LV LY MA MC MD ME MF MG MH MK ML MM MN MO MP MQ MR MS MT MU MV MW MX MY MZ NA NC NE NF NG NI \
    NL NO NP NR NU NZ OM PA PE PF PG PH PK PL PM PN PR PS PT PW PY QA RE RO RS RU RW SA SB SC SD SE SG \
    SH SI SJ SK SL SM SN SO SR SS ST SV SX SY SZ TC TD TF TG TH TJ TK TL TM TN TO TR TT TV TW TZ UA UG \
    UM US UY UZ VA VC VE VG VI VN VU WF WS YE YT ZA ZM ZW 419
    """
  }
}
