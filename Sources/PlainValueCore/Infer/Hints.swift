// What a member's name, as a phrase, says about its values.
extension Bytes {
  /// Whether digits under this name are a label rather than an amount.
  var namesLabel: Bool {
    if namesIdentifier || ends(inOneOf: "last4 last_4 last_four first6 first_6 first_six") { return true }
    return withoutNumber.lastWord.isNoun(
      of: """
        number num no nr nbr account acct card key ref reference serial token hash sha checksum password secret \
        version ver release build revision name username login handle title label text description comment note \
        message tag slug street address line house apartment apt suite room floor route model color colour \
        extension ext cell contact passport license licence plate str string state county district tract region \
        dependencies engine env header
        """)
  }

  var namesAmount: Bool {
    withoutCurrency.lastWord.isNoun(of: "count total amount price") || withoutCurrency.hasSuffix("market_cap")
  }

  /// Whether many digits under this name are a sum of money, or a size.
  var namesSum: Bool {
    namesAmount || withoutCurrency != withoutNumber
      || withoutNumber.lastWord.isNoun(
        of: """
          revenue income profit loss expense cost sale earning tax ebit ebitda asset liabilities equity debt cash \
          balance budget gross capitalization marketcap volume supply share population byte
          """)
  }

  /// Whether a number under this name counts things, and so is always whole.
  var namesCount: Bool {
    hasWord { $0.isNoun(of: "count cnt") } || firstWord.isOne(of: "num n") && !afterFirstWord.isEmpty
      || hasPrefix("number_of_")
  }

  /// Whether a member of this name answers yes or no.
  var namesFlag: Bool {
    firstWord.isOne(of: "is has can allow allows")
      || lastWord.isOne(of: "flag flg yn active enabled disabled deleted verified approved required")
  }

  /// Whether the members of an object of this name are identifiers too: `external_ids`, but not `mobile`.
  var holdsIdentifiers: Bool {
    lastWord.namesIdentifier && !lastWord.isOne(of: "mobile cap pin routing swift")
  }

  var namesIdentifier: Bool {
    if namesAmount { return false }
    return hasWord { whole in
      let word = whole.withoutNumber
      if word.ends(inOneOf: "id ids") {
        return !word.isNoun(of: "paid unpaid prepaid bid mid valid invalid grid liquid")
      }
      return word.ends(inOneOf: "code codes phone phones number")
        && !(word == "number" && hasWord { $0 == "of" })
        || word.isNoun(
          of: """
            identifier pk fk cod zip postal plz cep cap pin tel mobile fax msisdn whatsapp isbn issn ean upc gtin sku \
            ssn ein tin npi iban bic swift routing imei cvv cvc otp fips iin bin cusip isin sedol mcc naics sic duns
            """)
    }
  }

  /// In the order of how sure it is that a value is a point in time.
  enum TimeHint: Comparable {
    /// It measures something: `elapsed`, `cpu_time`, `uptime`.
    case span
    case none
    /// It is the time of something that may be an event or may take a while: `query_time`.
    case doubtful
    /// The word could as well stand for a span or a position: `time`, `start`.
    case weak
    case strong
  }

  var timeHint: TimeHint {
    let isMeasure = hasWord {
      $0.isOne(
        of: """
          duration elapsed total count size bytes cpu response latency offset timeout interval by spent taken \
          remaining uptime downtime runtime lifetime ttl age
          """)
    }
    let isClock = lastWord == "time" && beforeLastWord.lastWord.isOne(of: "user sys wall real idle run wait")
    if isMeasure || isClock { return .span }
    if withoutNumber.lastWord.namesIdentifier { return .none }
    var phrase = withoutNumber
    if phrase.statedEpochUnit != .auto || phrase.lastWord.isOne(of: "utc gmt") {
      phrase = phrase.beforeLastWord
    }
    let last = phrase.lastWord
    let isStrong =
      last.isOne(
        of:
          "at ts dt dob iat exp nbf mtime ctime atime created updated modified deleted published expires expiry"
      )
      || last.ends(inOneOf: "createdat updatedat")
      || hasWord { $0.isNoun(of: "date datetime timestamp epoch unix unixtime birthday birthdate") }
    if isStrong { return .strong }
    let isWeak =
      last.ends(inOneOf: "date stamp") || phrase == "time" || phrase == "times"
      || last.isOne(
        of: """
          on start end begin since until when seen login sunrise sunset deadline due expiration started ended finished \
          completed closed opened edited posted sent received joined registered issued accessed changed reset
          """)
    if isWeak { return .weak }
    guard last.ends(inOneOf: "time times") || phrase.firstWord == "time" else { return .none }
    let namesEvent = phrase.hasWord { ($0.hasSuffix("time") ? $0.upTo($0.count - 4) : $0).namesEvent }
    return namesEvent ? .weak : .doubtful
  }

  /// Whether the time of this word is a point in time.
  private var namesEvent: Bool {
    if hasSuffix("ed"), count > 4 {
      return !isOne(
        of: "blocked consumed accumulated estimated expected allowed played watched worked billed speed")
    }
    return isOne(
      of: """
        create creation update modify modification change delete deletion start begin end stop finish completion \
        open close first last next event expire expiry expiration publish pub post send sent receive arrival \
        departure login logout register registration submit submission issue order trade transact transaction pay \
        payment record log capture observation report access birth commit launch release due current local stamp
        """)
  }

  var statedEpochUnit: EpochUnit {
    let word = lastWord
    if word.isOne(of: "s sec secs seconds") { return .s }
    if word.isOne(of: "ms msec millis milliseconds") { return .ms }
    if word.isOne(of: "us usec micros microseconds") { return .us }
    return word.isOne(of: "ns nano nanos nanoseconds") ? .ns : .auto
  }

  /// Whether an object of this name is usually a map.
  var namesMap: Bool {
    lastWord.isOne(
      of: "headers dependencies labels annotations env translations dict scripts languages vars secrets")
      || (beforeLastWord.lastWord == "by" && !beforeLastWord.beforeLastWord.hasSuffix("ed"))
  }

  /// Whether a number after this name tells a standard or a version: `sha1`, `oauth2`.
  var namesStandard: Bool {
    lastWord.isOne(
      of: "sha md crc ipv ip utf ucs iso rfc http tls ssl oauth base aes mp pm co no so ec python v")
  }

  /// Whether a number after this name says which one it is: `question3`, `month12`.
  var namesPosition: Bool {
    lastWord.isOne(
      of: """
        question answer q field column col custom var evar prop param arg attr sensor channel hour day week month \
        quarter year period
        """)
  }

  /// Whether things of this name mean the same under any number: `tag3`, `phone2`.
  var namesInterchangeable: Bool {
    !namesLine
      && hasWord {
        $0.isNoun(
          of: """
            tag keyword label category genre phone tel email url link image img photo picture attachment ingredient \
            author alias
            """)
      }
  }

  /// Whether numbered keys of this name are likely the lines of one text.
  var namesLine: Bool {
    lastWord.isOne(of: "line address addr street") && !hasWord { $0.isOne(of: "email mail ip mac web") }
  }

  /// Whether each address has one of these.
  var namesAddressee: Bool { hasWord { $0.isOne(of: "name city town zip postal postcode country") } }

  /// The rest of the phrase, if its first word tells a type: `str_meal`.
  var afterTypePrefix: Bytes? {
    guard firstWord.isOne(of: "str sz txt int lng dbl flt bool bln dtm arr obj fld"),
      afterFirstWord.first?.isDigit == false
    else { return nil }
    return afterFirstWord
  }

  /// `market_cap_usd` gives `market_cap`.
  private var withoutCurrency: Bytes {
    let phrase = withoutNumber
    return KeyLook.isLowercaseCurrency(phrase.lastWord) && phrase != phrase.lastWord
      ? phrase.beforeLastWord : phrase
  }

  private var withoutNumber: Bytes {
    var end = count
    while end > 0, self[end - 1].isDigit || self[end - 1] == ascii("_") { end -= 1 }
    return upTo(end)
  }

  /// Whether this is one of the nouns, in the singular or the plural.
  private func isNoun(of nouns: Vocabulary) -> Bool {
    isOne(of: nouns) || (hasSuffix("s") && upTo(count - 1).isOne(of: nouns))
  }
}
