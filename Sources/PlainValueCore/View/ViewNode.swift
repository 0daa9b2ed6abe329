// {"a":[7],"b":null} → object  "a"  array  7  "b"  null  (index)
//
// A container is followed by its children, each member by its key and then its value, and last by its index,
// if it has one. Links are distances, so a node's address is all that a C caller needs to hold.

/// One value or key of a view. It never changes once the view is made.
package struct ViewNode: BitwiseCopyable {
  /// The raw values are the kinds of `plainvalue.h`, where 0 is the missing value.
  package enum Kind: UInt8, BitwiseCopyable {
    case null = 1
    case bool, number, string, array, object
  }

  /// The address of a scalar's text. For a container, how many nodes it spans, and in the high half how far
  /// it is to its index. While a container is being built, the number of its parent.
  var word: UInt64
  /// The bytes of a text, the children of a container, or 1 for `true`.
  var length: UInt32
  var kind: Kind
  var isMember: Bool
  var isLast = false
  /// Of a number, how many bytes come before its point, its exponent or its end, but at most 32.
  var wholeLength: UInt8 = 0
}

/// What a `plainvalue_value *` points to.
package struct ViewValue {
  package let node: UnsafePointer<ViewNode>

  @inline(__always) package init(_ node: UnsafePointer<ViewNode>) { self.node = node }

  var fields: ViewNode { @_transparent unsafeAddress { node } }
  @inline(__always) package var kind: ViewNode.Kind { fields.kind }
  @inline(__always) var length: Int { Int(truncatingIfNeeded: fields.length) }
  @inline(__always) private var isContainer: Bool { kind.rawValue >= ViewNode.Kind.array.rawValue }

  /// How many nodes the value takes, without its key.
  @inline(__always) var span: Int {
    isContainer ? Int(truncatingIfNeeded: fields.word & 0xFFFF_FFFF) : 1
  }

  @inline(__always) package var count: Int { isContainer ? length : 0 }

  @inline(__always) package var first: ViewValue? {
    count == 0 ? nil : ViewValue(node + (kind == .object ? 2 : 1))
  }

  @inline(__always) package var next: ViewValue? {
    fields.isLast ? nil : ViewValue(node + (span &+ (fields.isMember ? 1 : 0)))
  }

  @inline(__always) package var key: Bytes? { fields.isMember ? ViewValue(node - 1).bytes : nil }

  /// A string's text or a number's digits, followed by a NUL.
  @inline(__always) package var text: Bytes? { kind == .string || kind == .number ? bytes : nil }

  @inline(__always) var bytes: Bytes {
    Bytes(
      UnsafePointer(bitPattern: UInt(truncatingIfNeeded: fields.word)).unsafelyUnwrapped, count: length)
  }
}
