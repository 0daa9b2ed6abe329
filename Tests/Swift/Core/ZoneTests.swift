import Foundation
import Testing

@testable import PlainValueCore

private let hasDatabase = FileManager.default.fileExists(atPath: "/usr/share/zoneinfo/Europe/Berlin")

/// A TZif file with the offsets 0 and 3600, and changes that alternate between them.
private func zoneFile(changes: [Int] = [], footer: String?, leapSeconds: Int = 0) -> [UInt8] {
  func bytes(_ value: Int, _ size: Int) -> [UInt8] {
    (0..<size).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
  }
  func block(timeSize: Int) -> [UInt8] {
    var block = Array("TZif".utf8) + [footer == nil ? 0 : ascii("2")] + bytes(0, 15)
    block += [0, 0, leapSeconds, changes.count, 2, 1].flatMap { bytes($0, 4) }
    block += changes.flatMap { bytes($0, timeSize) } + changes.indices.map { UInt8(1 - $0 % 2) }
    return block + bytes(0, 6) + bytes(3600 << 16, 6) + bytes(0, 1 + leapSeconds * (timeSize + 4))
  }
  guard let footer else { return block(timeSize: 4) }
  return block(timeSize: 4) + block(timeSize: 8) + Array("\n\(footer)\n".utf8)
}

/// `text` as the zone in `file` shows it, or nil if the file is refused.
private func place(_ text: String = "2024-07-01 12:00", in file: [UInt8]) throws -> String? {
  var arena = Arena()
  let zone = try (file + [0]).withUnsafeBufferPointer {
    try Zone.parsing(tzif: Bytes($0.baseAddress!, count: file.count), in: &arena)
  }
  guard let zone else { return nil }
  let result = try text.appendedIfTaken { try DateRules(zone: zone).rewrite($0, to: &$1).isSuccess }
  arena.removeAll()
  return result
}

@Suite struct ZoneTests {
  @Test(
    .enabled(if: hasDatabase, "needs tzdata"),
    arguments: [
      "Europe/Berlin", "Europe/Dublin", "America/New_York", "Australia/Lord_Howe", "Asia/Jerusalem",
    ])
  func namedZonesAgreeWithFoundation(_ name: String) throws {
    var random = SeededGenerator(state: 1)
    let oracle = try #require(TimeZone(identifier: name))
    let reader = try DateReader(zone: name, utc: true)
    func offset(_ seconds: Int) -> Int {
      oracle.secondsFromGMT(for: Date(timeIntervalSince1970: Double(seconds)))
    }
    for _ in 0..<1500 {
      let seconds = Int.random(in: 0...4_000_000_000, using: &random)
      let isRepeat = offset(seconds - 3600) > offset(seconds)
      if !isRepeat {
        #expect(try reader.rewrite(clockText(seconds + offset(seconds))) == clockText(seconds) + "Z")
      }
    }
  }

  @Test(
    .enabled(if: hasDatabase, "needs tzdata"),
    arguments: [
      ("2024-03-31T02:59:59", "+01:00"), ("2024-03-31T03:00:00", "+02:00"), ("2024-10-27T02:59:59", "+02:00"),
      ("2024-10-27T03:00:00", "+01:00"), ("2090-03-26T02:59:59", "+01:00"), ("2090-03-26T03:00:00", "+02:00"),
      ("2090-10-29T02:59:59", "+02:00"), ("2090-10-29T03:00:00", "+01:00"), ("2017-01-01T00:59:60", "+01:00"),
    ])
  func skippedAndRepeatedTimesTakeTheOffsetBefore(_ text: String, _ offset: String) throws {
    #expect(try DateReader(zone: "Europe/Berlin").rewrite(text) == text + offset)
  }

  @Test(.enabled(if: hasDatabase, "needs tzdata")) func anOffsetWithSecondsIsConvertedToUTC() throws {
    #expect(try DateReader(zone: "Europe/Berlin").rewrite("1880-01-01 12:00") == "1880-01-01T11:06:32Z")
  }

  @Test(arguments: [
    "", "Mars/Olympus", "Europe", "Europe/", "Europe//Berlin", "Europe/../UTC", "./UTC",
    "/usr/share/zoneinfo/UTC",
    "localtime", "posixrules", "right/UTC", "leapseconds", "zone.tab", "Europe/Berlin\0", "+24:00", "+3",
    " UTC",
  ])
  func otherNamesAreRefused(_ name: String) {
    #expect(throws: DateReader.UnknownZone.self) { try DateReader(zone: name) }
  }

  @Test func aPipeIsRefusedWithoutWaiting() throws {
    let path = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path
    try #require(mkfifo(path, 0o600) == 0)
    defer { unlink(path) }
    var file = Buffer<UInt8>()
    #expect(try !path.withBytes { try ZoneDatabase.read(path: $0, into: &file) })
  }

  @Test(arguments: [
    ("<+0330>-3:30", "2024-07-01T12:00:00", "+03:30"),
    ("<-02>2<-01>,M3.5.0/-1,M10.5.0/0", "2024-03-30T23:59:59", "-02:00"),
    ("<-02>2<-01>,M3.5.0/-1,M10.5.0/0", "2024-03-31T00:00:00", "-01:00"),
    ("EET-2EEST,M3.4.4/50,M10.4.4/50", "2024-03-30T02:59:59", "+02:00"),
    ("EET-2EEST,M3.4.4/50,M10.4.4/50", "2024-03-30T03:00:00", "+03:00"),
    ("IST-1GMT0,M10.5.0,M3.5.0/1", "0001-01-15T12:00:00", "Z"),
    ("IST-1GMT0,M10.5.0,M3.5.0/1", "9999-07-15T12:00:00", "+01:00"),
    ("EST5EDT,0/0,J365/25", "2024-01-01T01:00:00", "-04:00"),
    ("AAA0BBB,J60,J300", "2024-02-29T12:00:00", "Z"), ("AAA0BBB,59,300", "2024-02-29T12:00:00", "+01:00"),
  ])
  func footersGiveEveryYear(_ footer: String, _ text: String, _ offset: String) throws {
    #expect(try place(text, in: zoneFile(footer: footer)) == text + offset)
  }

  @Test func withNoFooterTheLastOffsetHolds() throws {
    #expect(try place(in: zoneFile(changes: [-5], footer: nil)) == "2024-07-01T12:00:00+01:00")
    #expect(try place(in: zoneFile(changes: [.min, .max], footer: "")) == "2024-07-01T12:00:00+01:00")
  }

  @Test func malformedFilesAreRefused() throws {
    for footer in ["A", "<A0", "AAA24", "AAA0BBB", "AAA0BBB,J0,J1", "AAA0BBB,M13.1.0,J1", "AAA0BBB,1/168,2"] {
      #expect(try place(in: zoneFile(footer: footer)) == nil, "\(footer)")
    }
    #expect(try place(in: zoneFile(changes: [5, 4], footer: "")) == nil)
    #expect(try place(in: zoneFile(footer: "", leapSeconds: 1)) == nil)
  }

  @Test func damagedFilesGiveValidDatesOrNone() throws {
    var random = SeededGenerator(state: 2)
    let file = zoneFile(changes: [-100_000, 0, 1_000_000], footer: "CET-1CEST,M3.5.0,M10.5.0/3")
    for length in file.indices { #expect(try place(in: Array(file[..<length])) == nil) }
    for _ in 0..<3000 {
      var damaged = file
      for _ in 0..<2 {
        damaged[file.indices.randomElement(using: &random)!] = .random(in: 0...255, using: &random)
      }
      let text = try place(Bool.random(using: &random) ? "1970-01-02 00:00" : "2024-07-01 12:00", in: damaged)
      #expect(text?.withBytes(DateKind.dateTime.accepts) != false)
    }
  }
}
