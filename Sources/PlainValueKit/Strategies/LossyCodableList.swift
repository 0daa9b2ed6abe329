/// A list that leaves out the elements that fail, and says which they were.
///
///     struct Page: Codable { @LossyCodableList var items: [Item] }
///     page.$items.failures
///
/// Broken JSON, a passed limit and a value that is not an array are still errors.
@propertyWrapper
public struct LossyCodableList<Element> {
  /// An element that was left out.
  public struct Failure: Sendable {
    /// Its place in the list that held it, from 0.
    public let index: Int
    /// Why it failed.
    public let error: any Error
  }

  /// The elements that were kept.
  public var elements: [Element]
  /// The elements that decoding left out.
  public private(set) var failures: [Failure] = []

  /// The elements that were kept.
  public var wrappedValue: [Element] {
    get { elements }
    set { elements = newValue }
  }

  /// The list itself, for its ``failures``.
  public var projectedValue: Self { self }

  /// A list of these elements.
  public init(elements: [Element]) { self.elements = elements }
  /// A list of these elements.
  public init(wrappedValue: [Element]) { elements = wrappedValue }
}

extension LossyCodableList: Decodable where Element: Decodable {
  /// Decodes the elements that are valid, and notes the others in ``failures``.
  public init(from decoder: any Decoder) throws {
    var dropped: [LossyFailure] = []
    elements = try Array(from: decoder, failures: &dropped)
    failures = dropped.map { Failure(index: $0.key.intValue ?? 0, error: $0.error) }
  }
}

extension LossyCodableList: Encodable where Element: Encodable {
  /// Encodes the elements, but for those that ``encodingFailures(userInfo:)`` gives.
  ///
  /// No encoder can take back half an element, so each is tried on its own first. If the real encoder
  /// then refuses one, the whole encoding fails.
  public func encode(to encoder: any Encoder) throws {
    // The list cannot fail a rehearsal; trying its elements there too would double the work at each level.
    if encoder is Rehearsal { return }
    let failed = Set(failures(in: Rehearsal(for: encoder)).map(\.index))
    var container = encoder.unkeyedContainer()
    for (index, element) in elements.enumerated() where !failed.contains(index) {
      try container.encode(element)
    }
  }

  /// The elements that encoding leaves out: those that throw, or hold a number that is not finite.
  /// - Parameter userInfo: That of the `JSONEncoder` that will encode the list.
  public func encodingFailures(userInfo: [CodingUserInfoKey: Any] = [:]) -> [Failure] {
    failures(
      in: Rehearsal(stage: Rehearsal.Stage(userInfo: userInfo, numbers: .decimal), codingPath: []))
  }

  private func failures(in rehearsal: Rehearsal) -> [Failure] {
    elements.enumerated().compactMap { index, element in
      do { try rehearsal.child(IndexKey(index)).encode(element) } catch {
        return Failure(index: index, error: error)
      }
      return nil
    }
  }
}

extension LossyCodableList: Sendable where Element: Sendable {}

extension LossyCodableList: Equatable where Element: Equatable {
  /// Whether the two kept the same elements.
  public static func == (left: Self, right: Self) -> Bool { left.elements == right.elements }
}

extension LossyCodableList: Hashable where Element: Hashable {
  /// Hashes the elements that were kept.
  public func hash(into hasher: inout Hasher) { hasher.combine(elements) }
}
