/// A type that says where in its JSON object the values of some properties are.
///
///     struct Meal: Codable, Sourced {
///       let name: String, tags: [String]
///       static let sources: [String: Source] = ["name": .key("strMeal"), "tags": .numbered("tag{n}")]
///     }
///
/// ``PlainDecoder`` reads each from its source, and ``PlainEncoder`` writes it back there. Other coders know
/// nothing of this.
public protocol Sourced {
  /// The sources, by the `stringValue` of each property's coding key. A name that is no coding key is an error.
  static var sources: [String: Source] { get }
}

/// Where a property's value is. The keys in it match as the names of properties do.
public struct Source: Hashable, Sendable {
  enum Form: Hashable, Sendable {
    case keys([String])
    case paths([String])
    case numbered(String)
    case numberedObjects([String: String])
  }

  let form: Form

  /// The first of these members that the object has, or else the property's own; as `x-from`.
  public static func key(_ name: String, _ others: String...) -> Source {
    Source(form: .keys([name] + others))
  }

  /// The value at the first of these JSON Pointers that leads to one; as `x-path`. `*` steps into each element
  /// of an array and gives a list, and `""` is the object itself.
  public static func path(_ pointer: String, _ others: String...) -> Source {
    Source(form: .paths([pointer] + others))
  }

  /// A list of the members whose keys differ by a number, such as `tag{n}`; as `x-collect`. They come in
  /// numeric order, without those that are null or blank.
  public static func numbered(_ pattern: String) -> Source { Source(form: .numbered(pattern)) }

  /// A list with an object for each number, whose members have these names. The pattern `{n}` alone stands for
  /// the number itself.
  public static func numbered(_ patterns: [String: String]) -> Source {
    Source(form: .numberedObjects(patterns))
  }
}
