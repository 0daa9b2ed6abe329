//  written   {"a":1,"b":[…],"a":2,
//  spliced   {"a":2,"b":[…],
//
// An object with a repeated key is written with all its members. At its end the shaper, which sees only its keys,
// says which values stay, and the others are cut out.
extension OnePass {
  /// For a container whose closing bracket has just been written.
  @inline(never) mutating func note(
    long level: Level.Reference, before end: UnsafePointer<UInt8>, _ out: UnsafePointer<UInt8>
  ) {
    let (outer, text) = (level.outer, Bytes(level.position, count: end - level.position))
    guard outer.fields.longItem.serial != outer.serial || outer.fields.longItem.text.count < text.count else {
      return
    }
    outer.fields.longItem = (outer.serial, text, out - UnsafePointer(output.base + level.outputStart))
  }

  /// False if the object needs the shaper, as when its keys collide or a value that loses was reported.
  @inline(never) @_optimize(size) mutating func spliceRepeats(
    in level: Level.Reference, spelledAs text: Bytes
  ) throws(Fault)
    -> Bool
  {
    guard level.dropped == 0, !level.hasMark, level.members.collectors.isEmpty, level.slot.shape.union == nil,
      rules.duplicates != .list, !readsWrappers, rescue.doomedDepth == 0
    else { return false }
    try rescue.spend(bytes: (text.count + output.count - level.outputStart) / 8)
    try shaper.hold(Token(.object, text))
    guard try listMembers(of: level, spelledAs: text), let kept = try shaper.settleRepeats() else {
      return false
    }
    try keys.repeats.enterObject()
    for key in kept {
      let member = splice.members[Int(key.value) / 2 - 1]
      splice.members[Int(key.value) / 2 - 1].stays = true
      try keys.note(member.key)
    }
    // What was counted for a value is not known apart from the rest. One that was written as it came was not
    // converted, but a default may have put back what it had.
    let (now, before) = (ledger.tally, level.tally)
    guard try !keys.repeats.leaveObjectFindingRepeat(), now.filled == before.filled,
      now == before || splice.members.all.allSatisfy({ $0.stays || $0.isUnchanged })
    else { return false }
    splice.text.removeAll()
    for key in kept { try splice.text.append(splice.members[Int(key.value) / 2 - 1].text) }
    output.count = level.outputStart + 1
    try output.append(splice.text.bytes)
    level.countWritten(kept.count - level.written)
    try shaper.report(to: &ledger, in: level.slot, changing: level)
    return true
  }

  /// Puts each member's key and value on the shaper's tape, and what was written for it in `splice.members`.
  @_optimize(size) private mutating func listMembers(of level: Level.Reference, spelledAs text: Bytes)
    throws(Fault) -> Bool
  {
    splice.members.removeAll()
    let grammar = rules.grammar
    let long = level.fields.longItem.serial == level.serial ? level.fields.longItem.text : nil
    return try Cursor.reading(text) { (given) throws(Fault) in
      try Cursor.reading(output.bytes.from(level.outputStart)) { (ours) throws(Fault) in
        var (input, written) = (given, ours)
        for _ in 0..<level.written {
          input.advance()
          written.advance()
          let start = written.position
          guard let old = try input.takeMember(grammar, { $0 == long?.base ? long?.count : nil }) else {
            return false
          }
          let length = old.value.text.base == long?.base ? level.fields.longItem.written : nil
          guard let new = try written.takeMember(grammar, { _ in length }) else { return false }
          try shaper.hold(item: old.key)
          try shaper.hold(item: old.value)
          try splice.members.append(
            Splice.Member(
              key: new.key.text, text: Bytes(start, count: written.position + 1 - start),
              isUnchanged: rules.output != .canonical && old.value.text.count <= 4096
                && old.value.text == new.value.text))
          _ = try input.peek(ascii(","), grammar)
        }
        return true
      }
    }
  }
}

/// The members of the object that is being spliced, and the text of those that stay.
struct Splice: ~Copyable {
  struct Member: BitwiseCopyable {
    var key: Bytes
    /// With its key and its comma.
    var text: Bytes
    var isUnchanged: Bool
    var stays = false
  }

  fileprivate var members = Buffer<Member>()
  fileprivate var text = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) {
    members.removeAll(keepingAtMost: limit)
    text.removeAll(keepingAtMost: limit)
  }
}
