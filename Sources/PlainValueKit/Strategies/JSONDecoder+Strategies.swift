public import Foundation
internal import PlainValueCore

extension JSONDecoder.KeyDecodingStrategy {
  /// Converts keys in any casing to camel case: `user_id`, `User-ID` and `USER_ID` all become `userId`.
  ///
  /// A strategy can see neither property names nor an object's other keys. So `imdb_id` does not reach
  /// a property `imdbID`, and of two keys that become one, `JSONDecoder` keeps one without a word.
  /// ``PlainDecoder`` matches the first and refuses the second.
  public static var convertFromAnyCase: Self {
    .custom { path in AnyCodingKey(path.last?.stringValue.converted(to: .camel) ?? "") }
  }
}

extension JSONDecoder.DateDecodingStrategy {
  /// Reads every spelling of a date that cannot be misread, and epochs between 1973 and 2286 in any unit.
  /// - Parameter zone: The zone of times that state none.
  public static func anyFormat(zone: TimeZone = .gmt) -> Self {
    let reader = DateReader(rulesOf: .standard, zone: zone)
    return .custom { decoder in
      let string = try ifTypeMatches { try decoder.singleValueContainer().decode(String.self) }
      let text = try string ?? PlainNumber(from: decoder).text
      return try text.withBytes { try reader.date($0, isNumber: string == nil, at: decoder.codingPath) }
    }
  }
}
