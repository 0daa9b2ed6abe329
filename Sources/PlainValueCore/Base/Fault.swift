/// How a call ended. The raw values are the codes of `plainvalue.h`.
package enum Status: Int32, BitwiseCopyable, Sendable {
  case ok, syntax, encoding, limit, key, value, rules, argument, memory

  package var name: StaticString {
    switch self {
    case .ok: "ok"
    case .syntax: "syntax"
    case .encoding: "encoding"
    case .limit: "limit"
    case .key: "key"
    case .value: "value"
    case .rules: "rules"
    case .argument: "argument"
    case .memory: "memory"
    }
  }
}

/// The one error that the core throws. It fits in two registers: the words, the line and the path
/// are worked out afterwards, by whoever catches it.
package struct Fault: Error, BitwiseCopyable {
  package enum Kind: UInt8, BitwiseCopyable, Sendable {
    case memory
    /// The scanner wanted this, and found something else at `offset`.
    case value, key, colon, commaOrBracket, commaOrBrace, end, digit, literal, closingQuote, escape
    case commentEnd, trailingComma
    case utf8, surrogate
    case depth, inputBytes, outputBytes, work
    /// The thrower has put the details where its caller will look for them.
    case explained
    /// The one-pass writer gives up: the document is to start again on the tape.
    case needsTape
  }

  package var kind: Kind
  package var offset: Int

  package init(_ kind: Kind, at offset: Int = 0) {
    self.kind = kind
    self.offset = offset
  }

  package static var outOfMemory: Fault { Fault(.memory) }
  @inline(__always) static var needsTape: Fault { Fault(.needsTape) }
}
