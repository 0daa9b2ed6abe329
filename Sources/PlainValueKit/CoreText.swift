internal import Foundation
internal import PlainValueCore

// The core speaks in borrowed bytes and buffers of its own. These are the ways there and back.

extension Bytes {
  @inline(__always) init(borrowing memory: UnsafeRawBufferPointer) {
    guard let start = memory.baseAddress else {
      self = ""
      return
    }
    self.init(start.assumingMemoryBound(to: UInt8.self), count: memory.count)
  }

  @inline(__always) var memory: UnsafeBufferPointer<UInt8> { UnsafeBufferPointer(start: base, count: count) }
}

extension ContiguousBytes {
  func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    try withUnsafeBytes { try body(Bytes(borrowing: $0)) }
  }
}

extension Data {
  init(copying bytes: Bytes) { self.init(bytes: bytes.base, count: bytes.count) }

  /// Copies the bytes, unless they are a `Data` already.
  init(holding bytes: some ContiguousBytes) { self = bytes as? Data ?? bytes.withBytes(Data.init(copying:)) }
}

extension Buffer<UInt8> {
  /// This compact JSON, as it is or indented.
  func data(isPretty: Bool) throws(Fault) -> Data {
    guard isPretty else { return Data(copying: bytes) }
    var pretty = Buffer<UInt8>()
    try pretty.append(indenting: bytes, limit: .max)
    defer { withExtendedLifetime(pretty) {} }
    return Data(copying: pretty.bytes)
  }
}

extension String {
  @inline(__always) init(copying bytes: Bytes) { self.init(decoding: bytes.memory, as: UTF8.self) }

  /// The text that `write` appends.
  static func written(by write: (inout Buffer<UInt8>) throws -> Void) -> String {
    var buffer = Buffer<UInt8>()
    allocating { try write(&buffer) }
    defer { withExtendedLifetime(buffer) {} }
    return String(copying: buffer.bytes)
  }

  @inline(__always) func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    var text = self
    return try text.withUTF8 { try body(Bytes(borrowing: UnsafeRawBufferPointer($0))) }
  }

  /// Unlike `==`, this tells a composed `é` from a decomposed one.
  @inline(__always) func hasSameCodePoints(as other: String) -> Bool {
    utf8.count == other.utf8.count && withBytes { left in other.withBytes { left == $0 } }
  }

  /// The form that alike keys share.
  var alikeForm: String { String.written { out in try withBytes { try appendAlikeForm(of: $0, to: &out) } } }

  /// The form that keys share if they are alike, or become one by `.convertFromSnakeCase`.
  var looseForm: String {
    var forms = KeyForms()
    let form = allocating { try withBytes { String(copying: try forms.forms(of: $0).loose) } }
    withExtendedLifetime(forms) {}
    return form
  }

  /// The keys of this JSON Pointer; nil if it is none.
  var pointerKeys: [String]? {
    var arena = Arena()
    let keys = allocating { try withBytes { try Pointer.steps(of: $0, in: &arena) } }?.map(
      String.init(copying:))
    withExtendedLifetime(arena) {}
    return keys
  }

  /// The index in an array that this step of a pointer spells.
  var arrayIndex: Int? { withBytes(Pointer.index) }

  func converted(to style: PlainValueCore.KeyStyle) -> String {
    String.written { out in try withBytes { _ = try style.convert($0, to: &out) } }
  }

  /// This key as a step of a JSON Pointer, with its slash.
  var pointerStep: String { String.written { out in try withBytes { try out.append(step: $0) } } }

  /// The start of the text, quoted and escaped, for a message.
  var excerpt: String {
    let start = String(unicodeScalars.prefix(80))
    return start.debugDescription + (start.utf8.count < utf8.count ? "…" : "")
  }

  /// Someone else's message may quote the input at any length, with its control characters.
  var printable: String {
    let start = unicodeScalars.prefix(400).map {
      $0.properties.generalCategory == .control ? $0.escaped(asASCII: true) : String($0)
    }
    return start.joined() + (unicodeScalars.dropFirst(400).isEmpty ? "" : "…")
  }
}

/// A string that is compared and hashed by its code points.
struct CodePoints: Hashable, Sendable {
  let text: String

  init(_ text: String) { self.text = text }

  static func == (left: Self, right: Self) -> Bool { left.text.hasSameCodePoints(as: right.text) }

  func hash(into hasher: inout Hasher) {
    text.withBytes { hasher.combine(bytes: UnsafeRawBufferPointer($0.memory)) }
    hasher.combine(0xFF as UInt8)
  }
}

/// Runs core code that fails only for want of memory, on text that is about to become a Swift value.
/// It then ends the process, as making that value would.
@inline(__always) func allocating<Result>(_ work: () throws -> Result) -> Result {
  do { return try work() } catch { fatalError("out of memory") }
}
