/// An encoding that a string's text may be in, for `decode` and `x-decode`.
package enum Decoding: UInt8, BitwiseCopyable { case html, mojibake, url, base64 }
