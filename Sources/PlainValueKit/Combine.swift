#if canImport(Combine)
  public import Combine
  public import Foundation

  extension PlainDecoder: TopLevelDecoder {
    /// What Combine's `decode` operator passes in.
    public typealias Input = Data
  }

  extension PlainEncoder: TopLevelEncoder {
    /// What Combine's `encode` operator passes on.
    public typealias Output = Data
  }
#endif
