import Foundation
import PlainValueKit

struct Meal: Codable, Equatable, Sourced {
  struct Ingredient: Codable, Equatable { let name: String, measure: String }

  let id: Int
  let name: String
  let category: String
  let city: String?
  let link: URL?
  let ingredients: [Ingredient]

  static let sources: [String: Source] = [
    "id": .key("idMeal"), "name": .key("strMeal"), "category": .key("strCategory"),
    "city": .path("/area/city"), "link": .key("strSource"),
    "ingredients": .numbered(["name": "strIngredient{n}", "measure": "strMeasure{n}"]),
  ]

  /// Meals as a recipe API sends them: ids in strings, blank links, and ten slots of which some are blank.
  static func document(count: Int) -> Data {
    let meals = (0..<count).map { row in
      let slots = (1...10).map { slot in
        let (name, measure) = slot <= 6 + row % 5 ? ("spice \(row + slot)", "\(slot) tsp") : ("", " ")
        return #""strIngredient\#(slot)":"\#(name)","strMeasure\#(slot)":"\#(measure)""#
      }
      let link = row % 3 == 0 ? "" : "https://recipes.example/\(row)"
      return #"{"idMeal":"\#(52700 + row)","strMeal":"Soup \#(row)","strCategory":"Starter","#
        + #""area":{"city":"Oslo"},"strSource":"\#(link)",\#(slots.joined(separator: ","))}"#
    }
    return Data("[\(meals.joined(separator: ","))]".utf8)
  }
}
