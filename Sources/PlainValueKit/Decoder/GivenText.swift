internal import Foundation
internal import PlainValueCore

/// A document or a record as it was given, kept while the types read what the engine made of it.
struct GivenText {
  let text: Data
  /// Where it starts in its stream.
  var offset = 0
  var record: Int?
  var line: Int?
  /// Whether it is a value that `root` led to, and not one that `root` is still to be applied to.
  var isBelowRoot = false

  /// The text's nodes, under the rules that the engine read it by.
  func scanned(by engines: Engines) -> ScannedInput {
    text.withBytes { bytes in
      let encoding = record == nil ? Encoding(of: bytes) : Encoding(of: "")
      let body = bytes.slice(encoding.markLength, bytes.count)
      guard encoding.width > 1 else {
        return ScannedInput(body, at: offset + encoding.markLength, by: engines)
      }
      var utf8 = Buffer<UInt8>()
      allocating { _ = try encoding.transcode(body, isLast: true, to: &utf8) }
      defer { withExtendedLifetime(utf8) {} }
      return ScannedInput(utf8.bytes, at: offset, by: engines)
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

/// An input's nodes, and where each lies in the text as it was given, even if that had to be repaired.
final class ScannedInput {
  let document: Document?
  /// Where the whole text lies in its stream.
  let span: Range<Int>
  private let repaired: RepairedText?
  private let lineBreaks: [Int]

  fileprivate init(_ text: Bytes, at offset: Int, by engines: Engines) {
    let grammar = engines.compiled.grammar
    span = offset..<offset + text.count
    lineBreaks = (0..<text.count).filter { text[$0] == 10 }.map { offset + $0 }
    if let document = Document(scanning: text, as: grammar) {
      self.document = document
      repaired = nil
    } else if let repaired = RepairedText(text, under: engines.compiled) {
      document = Document(scanning: repaired.json, as: grammar)
      self.repaired = consume repaired
    } else {
      document = nil
      repaired = nil
    }
  }

  func span(of node: Int) -> Range<Int> {
    guard let document else { return span }
    let start = document.start(node)
    return place(of: start)..<place(of: start + document.text(node).count)
  }

  func lineBreaks(before place: Int) -> Int { lineBreaks.prefix { $0 < place }.count }

  private func place(of offset: Int) -> Int { span.lowerBound + (repaired?.origin(of: offset) ?? offset) }
}
