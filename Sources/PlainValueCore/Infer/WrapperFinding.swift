// {"_id": {"$oid": "65e6…"}}                  mongodb
// {"id": {"S": "a7"}, "size": {"N": "12"}}    dynamodb
// {"fields": {"id": {"stringValue": "a7"}}}   firestore

extension Sample {
  /// If the sample is a database's export, reads it again with `wrappers`, and adds that to the rules.
  @inline(never) mutating func takeOffWrappers(rereading input: Bytes, under stated: inout StatedRules)
    throws(Fault)
  {
    stated.foundWrappers =
      hasMongoDBWrappers ? "mongodb" : hasDynamoDBItems ? "dynamodb" : hasFirestoreFields ? "firestore" : nil
    guard stated.foundWrappers != nil else { return }
    let rules = stated.compiled
    // Unwrapping a NaN adds a problem to the report. That is no reason to keep the wrappers if `nonFinite`
    // allows it and no record is dropped.
    let allowsMoreProblems = rules.grammar.acceptsNonFinite && !rules.dropsBadRecords
    var failure = Diagnosis()
    if let plain = try Sample(reading: input, under: &stated, failure: &failure) {
      // A wrapper that has no plain value stays and is reported, which is no reason to keep all the others.
      if plain.problemCount - plain.unconvertedCount <= problemCount - unconvertedCount || allowsMoreProblems
      {
        if plain.text.bytes == text.bytes { stated.foundWrappers = nil } else { self = plain }
        return
      }
    }
    stated.foundWrappers = nil
    comment = #"it seems to need "wrappers", but fails under that: state it to see why"#
  }

  private var hasMongoDBWrappers: Bool {
    tape.nodes.indices.contains { onlyKey(of: $0).flatMap(Unwrapper.scalar(ofMongoDB:)) != nil }
  }

  /// `{"S": "small"}` may be anything. So some object must hold two wrappers or more, and none may hold
  /// one beside a plain value.
  private var hasDynamoDBItems: Bool {
    var hasItem = false
    for node in tape.nodes.indices where tape.kind(node) == .object {
      let wrappers = tape.children(node).count { isDynamoDBWrapper($0 + 1) }
      guard wrappers > 0 else { continue }
      guard wrappers == tape.children(node).count else { return false }
      if wrappers >= 2 { hasItem = true }
    }
    return hasItem
  }

  private func isDynamoDBWrapper(_ node: Int) -> Bool {
    guard let key = onlyKey(of: node), let type = Unwrapper.DynamoDBType(named: key) else { return false }
    // The `nulls` rule may have made a null of the text.
    return type.holds(tape.kind(node + 2)) || (type == .text && tape.kind(node + 2) == .null)
  }

  /// Some `fields` must hold typed values and nothing else.
  private var hasFirestoreFields: Bool {
    tape.nodes.indices.contains { node in
      guard tape.kind(node) == .object, let fields = member("fields", of: node), tape.kind(fields) == .object
      else { return false }
      return tape.hasItems(fields)
        && tape.children(fields).allSatisfy { onlyKey(of: $0 + 1).map(Unwrapper.isFirestoreType) == true }
    }
  }

  private func onlyKey(of node: Int) -> Bytes? {
    tape.hasOneMember(node) ? tape.string(node + 1).content : nil
  }
}
