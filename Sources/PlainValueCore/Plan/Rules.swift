internal import CLibc

/// Compiled rules. They never change, and all that they point to lives in one arena.
package struct Rules: BitwiseCopyable {
  /// What to do with two members that would share a key. Only `duplicates` can be `list`.
  package typealias Conflict = Catalogue.Conflict
  package typealias Output = Catalogue.OutputStyle
  package typealias Records = Catalogue.Records
  /// What becomes of the members that a schema does not name.
  typealias Unknown = Catalogue.Unknown
  package typealias Wrappers = Catalogue.Wrappers

  package struct Limits: BitwiseCopyable {
    /// Offsets on a tape have 32 bits.
    static var mostBytes: Int { Int(Int32.max) }
    static var mostDepth: Int { 100_000 }
    /// Of the rules' own text.
    static var rulesBytes: Int { 16 << 20 }

    package var bytes = 1 << 30
    var statesBytes = false
    var report = 1000

    /// Unless the rules state a limit, a small input must not make a huge output.
    @inline(__always) func mostOutput(forInputOf length: Int) -> Int {
      statesBytes ? bytes : Int(truncatingIfNeeded: min(Int64(bytes), 64 << 20 &+ 100 &* Int64(length)))
    }
  }

  package var grammar = Grammar()
  package var syntax = Syntax.strict
  package var truncation = Truncation.error
  package var limits = Limits()
  package var duplicates = Conflict.last
  var collisions = Conflict.error
  var root = Table<Bytes>.empty
  package var wrappers = Wrappers.keep
  package var keys = KeyStyle.keep
  /// The separators at which keys are taken apart, and with which they are joined.
  var nest: Bytes?
  var flatten: Bytes?
  var keepKeys = Table<PathMatcher.Glob>.empty
  var epochKeys = Table<KeyPattern>.empty
  var values = ValueRules()
  var coerces = false
  var isLossy = false
  var unknown = Unknown.keep
  var fillsDefaults = true
  /// Whether the schema is met in the input's spelling, before keys and dates are rewritten.
  var schemaIsForInput = false
  /// Whether a failure lists every fault in its value.
  var listsAllErrors = false
  var infersLoosely = false
  var output = Output.compact
  var listsEverything = false
  /// Whether the report ends with the parts of the rules that did nothing.
  var audits = false
  /// Nil unless the rules state it; a stream then reads lines.
  var records: Records?
  var dropsBadRecords = false
  /// Nil only until the rules have been compiled.
  var schema: Schema?
  /// Whether the one-pass writer is worth a try.
  var allowsOnePass = true
  /// Whether every value is treated alike, wherever it stands, and none can fail.
  var isUniform = true
  /// Whether the report says if the output may hold a number that 64 bits cannot.
  package var notesWideNumbers = false
  /// The rules as they were given, in UTF-8.
  var source: Bytes = "{}"
  /// Where the zones are that the system lacks; empty if nowhere.
  var zoneFolder: Bytes = ""

  package var dates: DateRules { values.dates }
  var hasDataKeys: Bool {
    !keepKeys.isEmpty
      || schema?.shapes.contains {
        $0.object.map { $0.othersAreData || !$0.patterns.isEmpty } ?? false
      } == true
  }
  /// Whether text that the scanner refuses goes to the repair pass.
  @inline(__always) var mendsText: Bool { syntax >= .json5 || truncation != .error }
  /// Whether a stream's records are told apart by their own quotes and brackets.
  @inline(__always) var framesByGrammar: Bool { records == .array || records == .values }
}

/// Rules with their memory, shared by the handles that were copied from one another.
struct SharedRules: ~Copyable {
  private struct Box: ~Copyable {
    var rules: Rules
    var owners: UnsafeMutablePointer<Int>
    var arena: Arena
  }

  private let box: UnsafeMutablePointer<Box>

  init(_ rules: Rules, in arena: consuming Arena) throws(Fault) {
    let owners = try arena.store(1)
    let memory = try arena.allocate(bytes: MemoryLayout<Box>.stride)
    box = memory.bindMemory(to: Box.self, capacity: 1)
    box.initialize(to: Box(rules: rules, owners: owners, arena: arena))
  }

  private init(box: UnsafeMutablePointer<Box>) { self.box = box }

  deinit {
    // The box lies in its own arena, so it moves out before that is freed.
    if pv_atomic_add(box.pointee.owners, -1) == 0 { _ = box.move() }
  }

  var rules: Ref<Rules> { Ref(UnsafeRawPointer(box).assumingMemoryBound(to: Rules.self)) }

  func shared() -> SharedRules {
    pv_atomic_add(box.pointee.owners, 1)
    return SharedRules(box: box)
  }
}
