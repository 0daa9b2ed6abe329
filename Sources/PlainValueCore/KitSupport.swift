/// Numbers texts, and apart from them their alike forms, each in the order in which they first come.
package struct KeyNumbers: ~Copyable {
  private var texts = TextIndex()
  private var forms = TextIndex()
  private var arena = Arena()
  private var scratch = Buffer<UInt8>()

  package init() {}

  package mutating func number(of text: Bytes) throws(Fault) -> Int {
    try texts.insert(text, copyingTo: &arena).number
  }

  package mutating func number(ofAlikeFormOf text: Bytes) throws(Fault) -> Int {
    scratch.removeAll()
    try appendAlikeForm(of: text, to: &scratch)
    return try forms.insert(scratch.bytes, copyingTo: &arena).number
  }
}
