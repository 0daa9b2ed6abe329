import Foundation
import PlainValueKit
import Testing

let projectRoot = URL(fileURLWithPath: #filePath + "/../../../..").standardized

/// The public data sets, which are not part of the project.
let dataRoot = URL(
  fileURLWithPath: ProcessInfo.processInfo.environment["PLAINVALUE_DATA"] ?? projectRoot.path
    + "/../shared/data")

extension Trait where Self == ConditionTrait {
  static var needsData: Self {
    .enabled(if: FileManager.default.fileExists(atPath: dataRoot.path), "set PLAINVALUE_DATA to run this")
  }
}

func files(in folder: URL) throws -> [URL] {
  try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil).sorted {
    $0.path < $1.path
  }
}

extension String {
  var data: Data { Data(utf8) }

  func nested(_ depth: Int, in opening: String = "[", _ closing: String = "]") -> String {
    String(repeating: opening, count: depth) + self + String(repeating: closing, count: depth)
  }
}

extension Data {
  var text: String { String(decoding: self, as: UTF8.self) }
}

let (composed, decomposed) = ("\u{E9}", "e\u{301}")

enum AnyDecoder: CaseIterable {
  case plain, foundation

  func decode<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> Value {
    self == .plain
      ? try PlainDecoder().decode(type, from: json.data) : try JSONDecoder().decode(type, from: json.data)
  }
}

func decode<Value: Decodable>(_ type: Value.Type, _ json: String) throws -> Value {
  try AnyDecoder.plain.decode(type, json)
}

/// The value and where something was done to it.
func read<Value: Decodable>(_ type: Value.Type, _ json: String, _ rules: Rules = Rules()) throws -> (
  value: Value, places: [String]
) {
  let (value, report) = try PlainDecoder(rules: rules).decodeWithReport(type, from: json.data)
  return (value, report.entries.map { "\($0.action) \($0.path)" })
}

func encode(_ value: some Encodable) throws -> String {
  let encoder = JSONEncoder()
  encoder.outputFormatting = .sortedKeys
  return try encoder.encode(value).text
}

/// The kind and the place of the `DecodingError` that `work` throws, such as `typeMismatch at a/Index 0`.
func failure(of work: () throws -> Any) -> String {
  func at(_ path: [any CodingKey]) -> String { " at " + path.map(\.stringValue).joined(separator: "/") }
  do { return "no error: \(try work())" } catch {
    switch error as? DecodingError {
    case .typeMismatch(_, let context): return "typeMismatch" + at(context.codingPath)
    case .valueNotFound(_, let context): return "valueNotFound" + at(context.codingPath)
    case .keyNotFound(let key, let context): return "keyNotFound" + at(context.codingPath + [key])
    case .dataCorrupted(let context): return "dataCorrupted" + at(context.codingPath)
    default: return "\(error)"
    }
  }
}

/// The error under the `dataCorrupted` that `work` throws.
func cause(of work: () throws -> Any) -> PlainValueError? {
  do { _ = try work() } catch DecodingError.dataCorrupted(let context) {
    return context.underlyingError as? PlainValueError
  } catch {}
  return nil
}

/// Runs `work` on a stack of 512 KiB, which is what a secondary thread has on Apple's platforms.
func onSmallStack<Value: Sendable>(_ work: @escaping @Sendable () throws -> Value) async throws -> Value {
  try await withCheckedThrowingContinuation { continuation in
    let thread = Thread { continuation.resume(with: Result { try work() }) }
    thread.stackSize = 512 << 10
    thread.start()
  }
}
