import Foundation
import Testing

@testable import PlainValueCore

private func with<Result>(_ text: String, _ body: (ExactDecimal) throws -> Result) throws -> Result {
  try text.withUnterminatedBytes { try body(try #require(ExactDecimal($0))) }
}

private func isMultiple(_ text: String, of divisor: String) throws -> Bool {
  var scratch = Buffer<UInt32>()
  return try with(text) { value in try with(divisor) { try value.isMultiple(of: $0, scratch: &scratch) } }
}

private func normalForm(_ text: String) throws -> String {
  try text.appended { try ExactDecimal($0)?.appendNormalForm(to: &$1) }.1
}

private func canonical(_ text: String) throws -> (CanonicalNumber, String) {
  try text.appended { try appendCanonical(number: $0, to: &$1) }
}

/// One of the many ways to write `thousandths` / 1000.
private func spell(_ thousandths: Int, using random: inout SeededGenerator) -> String {
  let places = Int.random(in: 0...7, using: &random)
  let zeros = Int.random(in: 0...3, using: &random)
  var digits = String(repeating: "0", count: 8) + "\(abs(thousandths))" + String(repeating: "0", count: zeros)
  if places > 0 { digits.insert(".", at: digits.index(digits.endIndex, offsetBy: -places)) }
  while digits.hasPrefix("0"), digits.dropFirst().first?.isNumber == true { digits.removeFirst() }
  let power = places - zeros - 3
  return (thousandths < 0 ? "-" : "") + digits + (power == 0 ? "" : "e\(power)")
}

@Suite struct ExactDecimalTests {
  @Test func anySpellingBehavesAsItsValue() throws {
    var random = SeededGenerator(state: 1)
    func draw() -> Int {
      .random(in: -30...30, using: &random) * [1, 10, 125, 1000].randomElement(using: &random)!
    }
    for _ in 0..<3000 {
      let (a, b) = (draw(), draw())
      let (left, right) = (spell(a, using: &random), spell(b, using: &random))
      #expect(try with(left) { value in try with(right) { value.compare(to: $0) } } == (a - b).signum())
      #expect(try (normalForm(left) == normalForm(right)) == (a == b))
      #expect(try Double(normalForm(left)) == Double(a) / 1000)
      #expect(try with(left) { [$0.isZero, $0.isNegative, $0.isInteger] } == [a == 0, a < 0, a % 1000 == 0])
      #expect(try with(left) { $0.clampedInt } == a / 1000)
      if b > 0 { #expect(try isMultiple(left, of: right) == (a % b == 0), "\(left) \(right)") }
    }
  }

  @Test func negativeZeroIsZero() throws {
    for zero in ["-0", "-0.00e5", "0e999999999999999999999"] { #expect(try normalForm(zero) == "0") }
  }

  @Test func exponentsMayHaveSeventeenDigits() throws {
    #expect(try normalForm("10e-00099999999999999999") == "1e-99999999999999998")
    #expect(ExactDecimal("1e100000000000000000") == nil)
    #expect(try isMultiple("1e99999999999999999", of: "0.0625"))
    #expect(try !isMultiple("1e99999999999999999", of: "3"))
    #expect(try !isMultiple("1e-99999999999999999", of: "1e-5"))
  }

  @Test func longDivisorsDivideExactly() throws {
    var random = SeededGenerator(state: 2)
    for _ in 0..<500 {
      let divisor = UInt128.random(in: 2...1 << Int.random(in: 55...100, using: &random), using: &random)
      let product = divisor * UInt128.random(in: 1...1 << 27, using: &random)
      #expect(try isMultiple("\(product)e-7", of: "\(divisor)e-7"))
      #expect(try !isMultiple("\(product + 1)", of: "\(divisor)"))
    }
    #expect(try isMultiple("1e120", of: "\(UInt128(1) << 120)"))
    #expect(try !isMultiple("1e119", of: "\(UInt128(1) << 120)"))
    let nines = String(repeating: "9", count: 100)
    #expect(try isMultiple(nines + nines + nines, of: nines))
    #expect(try !isMultiple(nines + nines + "9", of: nines))
  }

  @Test(arguments: [
    ("12.0", "12"), ("1.2e1", "12"), ("-0.0", "0"), ("-5e2", "-500"), ("1.5", nil), ("1e1000", nil),
    ("1e999", "1" + String(repeating: "0", count: 999)),
  ])
  func wholeNumbersAreWrittenPlainly(_ text: String, _ expected: String?) throws {
    #expect(try text.appendedIfTaken { try ExactDecimal($0)!.appendInteger(to: &$1) } == expected)
  }

  @Test(arguments: [
    ("9223372036854775806", Int.max - 1), ("9999999999999999999", .max), ("1e400", .max),
    ("-9223372036854775807", .min + 1), ("-9223372036854775808", .min), ("-1e19", .min),
  ])
  func wholeNumbersSaturate(_ text: String, _ expected: Int) throws {
    #expect(try with(text) { $0.clampedInt } == expected)
  }

  @Test func nearestDoubleAgreesWithTheStandardLibrary() throws {
    var random = SeededGenerator(state: 3)
    let tie = "9007199254740993." + String(repeating: "0", count: 900)
    var texts = [tie, tie + "1", "1e309", "-1e400", "2.47e-324", "2.48e-324", "1.7976931348623158e308"]
    for _ in 0..<5000 {
      let digits = (0..<Int.random(in: 1...25, using: &random)).map { _ in "\(random.next() % 10)" }.joined()
      let reach = Bool.random(using: &random) ? 30 : 340
      texts.append("\(random.next() % 10).\(digits)e\(Int.random(in: -reach...reach, using: &random))")
    }
    for text in texts { #expect(try with(text) { $0.nearestDouble } == Double(text), "\(text)") }
  }

  @Test func onlyIntegerLiteralsPastTheSafeRangeAreBig() {
    for big: Bytes in ["9007199254740992", "-9007199254740992", "10000000000000000"] {
      #expect(isBigInteger(big))
    }
    for other: Bytes in [
      "9007199254740991", "-9007199254740991", "-999999999999999", "9007199254740993.0", "1e30",
    ] {
      #expect(!isBigInteger(other))
    }
  }
}

@Suite struct CanonicalNumberTests {
  @Test(
    arguments: [
      ("1.50", "1.5", .exact), ("-0", "0", .exact), ("1E2", "100", .exact), ("1e21", "1e+21", .exact),
      ("1e20", "100000000000000000000", .exact), ("0.000001", "0.000001", .exact),
      ("-0.00000012", "-1.2e-7", .exact), ("1000000000000000000000", "1e+21", .exact),
      ("9007199254740992", "9007199254740992", .exact), ("5e-324", "5e-324", .exact),
      ("1.7976931348623157e308", "1.7976931348623157e+308", .exact), ("4.9e-324", "5e-324", .rounded),
      ("0.1234567890123456789012", "0.12345678901234568", .rounded), ("-1e-400", "0", .rounded),
      ("9.999999999999999e22", "1e+23", .rounded), ("1e-999999999999999999", "0", .rounded),
      ("9007199254740993.0", "9007199254740992", .rounded),
      ("9007199254740993", "9007199254740992", .outOfRange), ("-1.8e308", "-1.8e308", .outOfRange),
      ("-1e999999999999999999", "-1e999999999999999999", .outOfRange),
    ] as [(String, String, CanonicalNumber)])
  func numbersAreWrittenAsECMAScriptDoes(_ text: String, _ expected: String, _ change: CanonicalNumber) throws
  {
    #expect(try canonical(text) == (change, expected))
  }

  @Test func digitsAreThoseOfTheStandardLibrary() throws {
    var random = SeededGenerator(state: 4)
    let powers = (-1074...1023).map { Double(sign: .plus, exponent: $0, significand: 1) }
    let patterns = (0..<10000).map { Double(bitPattern: random.next() >> ($0 % 20 == 0 ? $0 % 61 : 0)) }
    for value in powers + powers.map(\.nextUp) + powers.map(\.nextDown) + patterns where value.isFinite {
      let written = try canonical(String(format: "%.25e", value)).1
      #expect(try normalForm(written) == normalForm(value.description))
      #expect(try canonical(value.description) == (.exact, written))
    }
  }

  /// Numbers of everyday size are read and printed without the C library.
  @Test func plainDecimalsBecomeTheDoubleOfTheStandardLibrary() throws {
    var random = SeededGenerator(state: 5)
    for _ in 0..<20000 {
      let digits = String(random.next() >> Int.random(in: 0...24, using: &random))
      let places = Int.random(in: 1...28, using: &random)
      let padded = String(repeating: "0", count: max(0, places + 1 - digits.count)) + digits
      let text = "\(padded.dropLast(places)).\(padded.suffix(places))"
      let wanted = try normalForm(#require(Double(text)).description)
      let (verdict, written) = try canonical(text)
      #expect(try normalForm(written) == wanted, "\(text)")
      #expect(try (verdict == .exact) == (normalForm(text) == wanted), "\(text)")
    }
  }
}

@Suite struct NumberFormatTests {
  private func read(_ text: String, _ format: NumberFormat) throws -> String? {
    try text.appendedIfTaken { try format.appendNumber(in: $0, to: &$1) }
  }

  @Test(arguments: [
    (" 12\t", "12"), ("+1.10", "1.10"), ("007", "7"), ("-00.50E+03", "-0.50E+03"), ("000", "0"), ("-0", "-0"),
  ])
  func digitsAreKept(_ text: String, _ expected: String) throws {
    #expect(try read(text, NumberFormat()) == expected)
  }

  @Test(arguments: [
    "", " ", "-", "+-1", "- 1", "1 2", "1.", ".5", "1e", "1e+", "1,000", "1_000", "0x10", "NaN", "١",
  ])
  func otherTextIsNoNumber(_ text: String) throws {
    #expect(try read(text, NumberFormat()) == nil)
  }

  @Test func groupsAreOfThreeDigits() throws {
    let german = NumberFormat(group: ".", decimal: ",")
    #expect(try read("-1.234.567,50", german) == "-1234567.50")
    #expect(try read("1234,5", german) == "1234.5")
    for text in ["1.5", "1.2345", "1234.567", "0.125", ".123", "1.234.", "1,234.567", "1..234"] {
      #expect(try read(text, german) == nil, "\(text)")
    }
    #expect(try read("1\u{202F}234٫5", NumberFormat(group: "\u{202F}", decimal: "٫")) == "1234.5")
    #expect(try read(" 1 234 ", NumberFormat(group: " ")) == "1234")
  }
}
