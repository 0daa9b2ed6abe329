/// The rules for one string or number. A schema can change them from value to value.
struct ValueRules: BitwiseCopyable {
  var decodings = Table<Decoding>.empty
  var trims = false
  var nulls: TextLookup?
  var dates = DateRules()
  var rewritesDates = false
  var readsEpochs = true
  var quotesBigIntegers = false

  /// The text after `trim`, or nil if it stands for null.
  @inline(__always) func tidied(_ text: Bytes) -> Bytes? {
    let text = trims && !text.hasPlainEnds ? text.trimmed : text
    return nulls?.find(text) == nil ? text : nil
  }

  /// Whether the text is white space at most, or stands for null.
  func isBlank(_ text: Bytes) -> Bool { tidied(text)?.trimmed.isEmpty ?? true }

  /// True only if `decode`, `trim`, `nulls` and `dates` surely do nothing to the text.
  @inline(__always) func leavesAlone(_ text: Bytes) -> Bool {
    (!trims || text.hasPlainEnds) && nulls?.find(text) == nil && !(rewritesDates && dates.mightBeDate(text))
      && decodings.allSatisfy { $0.leavesAlone(text) }
  }

  /// Appends the string, quoted, if `dates` or `epochKeys` rewrites it.
  @inline(__always) func rewrite(string text: Bytes, isEpoch: Bool, to output: inout Buffer<UInt8>)
    throws(Fault) -> Bool
  {
    let mightBeDate = rewritesDates && dates.mightBeDate(text)
    guard mightBeDate || (isEpoch && readsEpochs) else { return false }
    try output.append(.quote)
    var isRewritten = mightBeDate ? try dates.rewrite(text, to: &output).isSuccess : false
    if !isRewritten, isEpoch, readsEpochs { isRewritten = try dates.rewriteEpoch(text, to: &output) }
    if isRewritten { try output.append(.quote) } else { output.count -= 1 }
    return isRewritten
  }

  /// Appends the number as a string, quoted, if `epochKeys` or `bigIntegers` makes it one.
  func rewrite(number text: Bytes, isEpoch: Bool, to output: inout Buffer<UInt8>) throws(Fault) -> Bool {
    if isEpoch, readsEpochs {
      try output.append(.quote)
      if try dates.rewriteEpoch(number: text, to: &output) {
        try output.append(.quote)
        return true
      }
      output.count -= 1
    }
    guard quotesBigIntegers, isBigInteger(text) else { return false }
    try output.append(quoting: text)
    return true
  }
}
