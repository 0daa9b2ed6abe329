import Testing

@testable import PlainValueCore

@Test func heapSortAgreesWithTheStandardLibrary() {
  var generator = SeededGenerator(state: 1)
  for count in 0..<60 {
    var numbers = (0..<count).map { _ in Int.random(in: 0..<20, using: &generator) }
    let expected = numbers.sorted()
    numbers.withUnsafeMutableBufferPointer { $0.heapSort(by: <) }
    #expect(numbers == expected)
  }
}

@Test func anIndexNumbersTextsInTheOrderTheyFirstCome() throws {
  var arena = Arena()
  var index = TextIndex()
  for number in 0..<1000 {
    let found = try "key \(number % 300)".withBytes { try index.insert($0, copyingTo: &arena) }
    #expect(found.number == number % 300 && found.isNew == (number < 300))
  }
  let lookup = try index.frozen(in: &arena)
  #expect(lookup.find("key 299") == 299)
  #expect(lookup.find("key 300") == nil)
  withExtendedLifetime(arena) {}
}

@Test(arguments: [0, 0x7F, 0x80, 0x7FF, 0x800, 0xFFFF, 0x10000, 0x10FFFF] as [UInt32])
func codePointsAreWrittenAndReadAsUTF8(_ scalar: UInt32) throws {
  var buffer = Buffer<UInt8>()
  try buffer.append(scalar: scalar)
  let (written, read) = (Array(buffer.bytes), buffer.bytes.scalar(at: 0).value)
  #expect(written == Array(Unicode.Scalar(scalar)!.utf8))
  #expect(read == scalar)
}
