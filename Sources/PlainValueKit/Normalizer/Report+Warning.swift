internal import Foundation

extension Report {
  /// Says on standard error what was lost, for a caller who takes no report. False if nothing was.
  @discardableResult func warn(advice: String) -> Bool {
    guard problemCount > 0 else { return false }
    var summary = counts.filter(\.key.isProblem).sorted { $0.key.rawValue < $1.key.rawValue }
      .map { "\($0.value) \($0.key)" }.joined(separator: ", ")
    if let first = entries.first(where: \.action.isProblem) {
      let parts = [first.line.map { "line \($0)" } ?? "", first.failurePath ?? first.path, first.message]
      summary += " (first: \(parts.filter { !$0.isEmpty }.joined(separator: ": ").printable))"
    }
    try? FileHandle.standardError.write(contentsOf: Data("plainvalue: \(summary); \(advice)\n".utf8))
    return true
  }
}
