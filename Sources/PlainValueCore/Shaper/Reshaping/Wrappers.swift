// {"n":{"$numberLong":"7"}}  →  0 object  1 "n"  2 object ┄▶ 5   3 "$numberLong"  4 "7"  |  5 7 (derived)

/// The `wrappers` rule. A pass over the tape makes each wrapper stand for its plain value, so that no other step
/// need know of them. One that cannot be read is marked, and all in it is left alone.
struct Unwrapper: ~Copyable {
  var cleaner = Cleaner()
  var text = Buffer<UInt8>()
  private var name = Buffer<UInt8>()

  mutating func removeAll(keepingAtMost limit: Int) {
    cleaner.removeAll(keepingAtMost: limit)
    name.removeAll(keepingAtMost: limit)
    text.removeAll(keepingAtMost: limit)
  }

  /// Unwraps all that lies in an input value. Returns the failure if a number is not finite and may not be.
  @inline(never) mutating func unwrap(within top: Int, _ rules: Ref<Rules>, _ tape: inout Tape)
    throws(Fault) -> Failure?
  {
    let database = rules.wrappers
    // Whether an object has a wrapper's form can depend on whether those inside it do.
    for node in (top..<tape.next(top)).reversed() where tape.kind(node) == .object {
      if try hasForm(node, of: database, tape) { tape.nodes[node].traits.insert(.wrapperForm) }
    }
    // The keys of this object are the user's own, whatever they look like.
    var attributes = database == .dynamodb ? top : -1
    var unreadEnd = top
    for node in top..<tape.next(top) where tape.kind(node) == .object && node != attributes {
      if node >= unreadEnd {
        guard tape.hasWrapperForm(node) else { continue }
        if let plain = try value(of: database, at: node, &tape) {
          if tape.kind(plain) == .nonFinite, !rules.grammar.acceptsNonFinite {
            return Failure(complaint: .nonFinite, node: UInt32(plain))
          }
          attributes = plain
          tape.makeWrapper(node, of: plain)
          continue
        }
        tape.nodes[node].traits.insert(.unreadWrapper)
        unreadEnd = tape.next(node)
      }
      tape.nodes[node].traits.insert(.keepsKeys)
    }
    return nil
  }

  private mutating func hasForm(_ object: Int, of database: Rules.Wrappers, _ tape: borrowing Tape)
    throws(Fault)
    -> Bool
  {
    guard tape.hasOneMember(object) else {
      // DynamoDB and Firestore wrap every value, so an object whose first key has yet to arrive counts as a
      // wrapper.
      return database != .mongodb && !tape.hasItems(object) && tape.isArriving(object)
    }
    let key = try tape.string(object + 1).decoded(in: &name)
    switch database {
    case .keep: return false
    case .mongodb: return Self.isMongoDBType(key)
    case .dynamodb: return Self.isDynamoDBType(key, holding: object + 2, tape)
    case .firestore: return Self.isFirestoreType(key, holding: object + 2, tape)
    }
  }

  /// Nil if the wrapper cannot be read.
  private mutating func value(of database: Rules.Wrappers, at wrapper: Int, _ tape: inout Tape) throws(Fault)
    -> Int?
  {
    guard tape.hasOneMember(wrapper) else { return nil }
    let key = try tape.string(wrapper + 1).decoded(in: &name)
    switch database {
    case .keep: return nil
    case .mongodb: return try value(ofMongoDB: key, at: wrapper, &tape)
    case .dynamodb: return try value(ofDynamoDB: key, at: wrapper, &tape)
    case .firestore: return try value(ofFirestore: key, at: wrapper, &tape)
    }
  }
}

// An object has no use for a string's traits, so these share their bits.
extension StringTraits {
  /// Of an object: it has a wrapper's form, whether or not its content can be read.
  @_transparent static var wrapperForm: Self { Self(rawValue: 32) }
  /// Of an object: it is a wrapper that stays.
  @_transparent static var unreadWrapper: Self { Self(rawValue: 64) }
  /// Of an object: it is, or lies in, a wrapper that stays.
  @_transparent static var keepsKeys: Self { .dataKey }
}

extension Tape {
  func hasWrapperForm(_ node: Int) -> Bool {
    kind(node) == .object && nodes[node].traits.contains(.wrapperForm)
  }

  var holdsUnreadWrapper: Bool {
    nodes.all.contains { $0.kind == .object && $0.traits.contains(.unreadWrapper) }
  }
}
