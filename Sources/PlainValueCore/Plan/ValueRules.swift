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
}
