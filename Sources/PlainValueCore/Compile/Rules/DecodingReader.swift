extension RulesSource {
  /// `url` and `base64` fail on ordinary text, so only one value can have them.
  mutating func decodings(_ node: Int, forOneValue: Bool) throws(Fault) -> Table<Decoding> {
    try table(of: elements(node)) { (source, node) throws(Fault) in
      try source.word(node, among: forOneValue ? Decoding.names : Decoding.decodeNames) as Decoding
    }
  }
}
