/// What a key looks like.
enum KeyLook {
  case name
  /// A number, a date, a path, an address, or a word with a long number: `tt0460649`.
  case serial
  /// Text whose case and separators matter: a random id, or a locale such as `pt-BR`.
  case token
  /// A well-known currency, country or language.
  case code
  /// Two to five capitals, or two small letters: a code only in the company of codes.
  case capitals, pair

  init(_ key: Bytes) {
    let (digits, letters) = (key.count { $0.isDigit }, key.count { $0.isLetter })
    if letters == key.count, (2...5).contains(letters), !key.contains(where: { $0.isLowercase }) {
      self = key.isOne(of: letters == 2 ? Self.countries : Self.currencies) ? .code : .capitals
    } else if letters == 2, key.count == 2, key.allSatisfy({ $0.isLowercase }) {
      self = ISOCodes.isCommonLanguage(key, loosely: true) ? .code : .pair
    } else if Self.isLowercaseCurrency(key) {
      self = .code
    } else if isLocaleTag(KeyParts(key).stem, loosely: true) || mayHoldRandomId(key) {
      self = .token
    } else {
      let isNumeric = digits > 0 && (letters == 0 || (key[0].isDigit && digits > letters))
      let isAddress =
        key.contains(ascii("/")) || ((key.index(of: ascii("@")) ?? 0) > 0 && key.contains(ascii(".")))
      self = isNumeric || isAddress || digits >= 4 ? .serial : .name
    }
  }

  // Codes that are also common names of members (`ID`, `TO`, `ALL`) are left out.
  private static var countries: Vocabulary {
    "AR AU BR CA CH CN DE DK EG ES FI FR GB GR IE IL IT JP KR MX NG NL NY NZ PL PT RU SE SG TR UA UK US ZA"
  }
  static var currencies: Vocabulary {
    """
    AED ARS AUD BGN BRL BTC CAD CHF CLP CNY COP CZK DKK EGP ETH EUR GBP HKD HUF IDR ILS INR ISK JPY KES KRW MXN \
    MYR NGN NOK NZD PHP PKR PLN RON RUB SAR SEK SGD THB TRY TWD UAH USD VND ZAR
    """
  }

  static func isLowercaseCurrency(_ key: Bytes) -> Bool {
    key.count == 3 && !key.isOne(of: "try php cop")
      && currencies.contains { key.elementsEqual($0) { $0 == $1.lowercased } }
  }
}

extension Census {
  /// Past this many, a list of properties helps nobody.
  private static var mostProperties: Int { 1000 }

  /// Sets `isData` on the keys that belong to a map, among those that are not collected.
  @inline(never) func markData(under phrase: Bytes, in sample: borrowing Sample) {
    var (total, certain, codes, capitals, pairs) = (0, 0, 0, 0, 0)
    var types: Types = []
    for key in keys.all where !key.isCollected {
      total += 1
      types.formUnion(key.types)
      switch KeyLook(key.text) {
      case .name: break
      case .serial, .token: certain += 1
      case .code: codes += 1
      case .capitals: capitals += 1
      case .pair: pairs += 1
      }
    }
    let isUniform = types.isOneType
    var isMap = certain == total
    if isUniform, certain + codes + capitals + pairs == total {
      let known = certain + codes
      let isOneWidth = keys.all.allSatisfy { $0.text.count == keys[0].text.count }
      isMap = known >= 2 || known * 2 > total || (capitals + codes >= 3 && isOneWidth)
    }
    if !isMap, isUniform, total == keys.count { isMap = isNamedAsMap(phrase) || behavesAsMap(in: sample) }

    // A map may have a few named members beside its entries.
    let hasEntries = certain + codes >= 8 || (certain + codes >= 3 && (certain + codes) * 4 >= total * 3)
    var named = 0
    for index in keys.indices where !keys[index].isCollected {
      let look = KeyLook(keys[index].text)
      let isEntry =
        look == .capitals || look == .pair ? codes >= 3 && keys[index].text != "id" : look != .name
      keys[index].isData = isMap || (hasEntries && isEntry && !keys[index].hasVariants)
      if !keys[index].isData { named += 1 }
    }
    guard named > Self.mostProperties else { return }
    for index in keys.indices { keys[index].isData = !keys[index].isCollected }
  }

  /// Capitals under a plural are the codes of things: `"totals": {"IN_STOCK": 3}`.
  private func isNamedAsMap(_ phrase: Bytes) -> Bool {
    phrase.namesMap
      || (phrase.hasSuffix("s") && !phrase.hasSuffix("ss")
        && keys.all.allSatisfy { key in
          !key.text.contains { $0.isLowercase || $0 >= 0x80 }
        })
  }

  /// For keys that look like names, over values of one type.
  private func behavesAsMap(in sample: borrowing Sample) -> Bool {
    let uses = keys.all.reduce(0) { $0 + $1.count }
    if objectCount == 1, keys.count > 256 { return true }
    // Each object has other keys, and none is in most of them.
    if objectCount >= 4, keys.count >= 16, keys.all.allSatisfy({ $0.count * 2 <= objectCount }),
      uses < 2 * keys.count
    {
      return true
    }
    var (areAlike, repeatTheirKeys) = (keys.count >= 8, keys.count >= 2)
    for key in keys.all {
      let object = key.example
      guard sample.tape.kind(object) == .object, sample.tape.hasItems(object) else { return false }
      if sample.tape.text(object + 1) != sample.tape.text(keys[0].example + 1) { areAlike = false }
      var isRepeated = false
      for member in sample.tape.children(object) where sample.tape.kind(member + 1) == .string {
        if sample.tape.text(member + 1) == sample.tape.text(object - 1) { isRepeated = true }
      }
      if !isRepeated { repeatTheirKeys = false }
    }
    return areAlike || repeatTheirKeys
  }
}

extension Types {
  /// Null aside, and with all numbers as one.
  var isOneType: Bool {
    Types.number.isSuperset(of: subtracting(.null)) || subtracting(.null).rawValue.nonzeroBitCount == 1
  }
}
