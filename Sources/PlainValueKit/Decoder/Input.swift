internal import Foundation
internal import PlainValueCore

/// A document or a record as it was given, kept while the types read what the engine made of it.
struct Input {
  let text: Data
  /// Where it starts in its stream.
  var offset = 0
  var record: Int?
  var line: Int?
  /// Whether it is a value that `root` led to, and not one that `root` is still to be applied to.
  var isBelowRoot = false

  /// The text's nodes, with the offset at which they start and their length. There are no nodes if the text
  /// had to be repaired.
  func scanned(as grammar: Grammar) -> (document: Document?, offset: Int, length: Int) {
    text.withBytes { bytes in
      let encoding = record == nil ? Encoding(of: bytes) : Encoding(of: "")
      let body = bytes.slice(encoding.markLength, bytes.count)
      guard encoding.width > 1 else {
        return (Document(scanning: body, as: grammar), offset + encoding.markLength, body.count)
      }
      var utf8 = Buffer<UInt8>()
      allocating { _ = try encoding.transcode(body, isLast: true, to: &utf8) }
      defer { withExtendedLifetime(utf8) {} }
      return (Document(scanning: utf8.bytes, as: grammar), offset, utf8.count)
    }
  }

  /// Gives an object of `clean` its keys as they are when `keeping` cleans this input, if it has the same
  /// members there.
  func keysAsGiven(in clean: Document, by keeping: Lazy<Normalizer>) -> (_ object: Int) -> [String]? {
    guard let twin = try? Document.cleaning(text, with: keeping.value, reports: false).document else {
      return { _ in nil }
    }
    let outline = Outline(clean)
    let twinOutline = Outline(twin)
    return { object in
      let found = twin.nodeCount == clean.nodeCount ? object : twinOutline.find(object, of: outline).whole
      guard let found, twin.kind(found) == .object, twin.count(found) == clean.count(object) else {
        return nil
      }
      return twinOutline.children(of: found).map { twin.string($0 - 1) }
    }
  }
}
