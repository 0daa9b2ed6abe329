internal import Foundation
internal import PlainValueCore

/// One handle of the core. It serves one thread at a time.
final class Engine {
  let handle: UnsafeMutablePointer<Handle>

  init(_ handle: UnsafeMutablePointer<Handle>) { self.handle = handle }

  deinit { Handle.destroy(handle) }

  /// Throws the error of the call that returned `status`.
  func check(_ status: PlainValueCore.Status) throws(PlainValueError) {
    if status != .ok {
      throw PlainValueError(fields: try Document.clean(handle.pointee.errorJSON()).value(at: 0))
    }
  }

  /// What the last call gave.
  func output() throws(PlainValueError) -> Normalizer.Output {
    Normalizer.Output(json: Data(copying: handle.pointee.output), report: try report())
  }

  func report() throws(PlainValueError) -> Report {
    if handle.pointee.report.isEmpty, !handle.pointee.rules.notesWideNumbers { return Report() }
    let fields = try Document.clean(handle.pointee.reportJSON()).value(at: 0)
    return Report(fields: fields, problemCount: handle.pointee.report.problemCount)
  }
}

/// Compiled rules, and an engine for each thread that uses them at one time. Engines are reused, since
/// they remember the keys that they have converted.
final class Engines: @unchecked Sendable {
  /// Is only ever copied, which threads may do at once.
  private let original: Engine
  private let idle = Pool<Engine>()

  init(rules: some ContiguousBytes, defaultKeys: PlainValueCore.KeyStyle = .keep) throws(PlainValueError) {
    do { original = Engine(try Handle.make()) } catch { throw .outOfMemory }
    original.handle.pointee.defaultKeys = defaultKeys
    try original.check(rules.withBytes { original.handle.pointee.setRules($0) })
  }

  /// Borrows from these engines.
  var dates: DateRules { original.handle.pointee.rules.dates }
  var compiled: Ref<PlainValueCore.Rules> { original.handle.pointee.rules }
  var keyStyle: PlainValueCore.KeyStyle { original.handle.pointee.rules.keys }

  func makeEngine() -> Engine { Engine(allocating { try Handle.make(copying: original.handle) }) }

  func withEngine<Result>(_ work: (Engine) throws(PlainValueError) -> Result) throws(PlainValueError)
    -> Result
  {
    let engine = idle.take() ?? makeEngine()
    defer { idle.put(engine) }
    return try work(engine)
  }
}
