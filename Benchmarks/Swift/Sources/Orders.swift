import Foundation

struct Order: Codable, Equatable {
  struct Customer: Codable, Equatable {
    let customerId: Int
    let displayName: String
    let emailAddress: String
    let signedUpAt: Date
  }

  struct Line: Codable, Equatable {
    let productCode: String
    let unitCount: Int
    let unitPrice: Double
  }

  let orderId: Int
  let createdAt: Date
  let isPaid: Bool
  let deliveryNote: String?
  let tags: [String]
  let customer: Customer
  let orderLines: [Line]
}

/// The same orders, however they are spelled: some members are missing, and some text is not plain ASCII.
struct OrderWriter {
  var mixesKeys = false
  var mixesDates = false
  var quotesNumbers = false

  func document(orders: Int) -> Data { Data("[\((0..<orders).map(order).joined(separator: ","))]".utf8) }

  private func order(_ row: Int) -> String {
    let names = ["Ada Lovelace", "Zoë Müller", #"Sam \"Ace\" Lee"#, "Grace Hopper"]
    let customer = object(
      row,
      [
        ("customer id", "\(5000 + row * 37)"), ("display name", "\"\(names[row % 4])\""),
        ("email address", "\"user\(row)@shop.example\""), ("signed up at", date(row + 2)),
      ])
    let lines = (0...row % 4).map { line in
      object(
        row + line,
        [
          ("product code", "\"SKU-\(row * 91 + line)\""), ("unit count", "\(line + 1)"),
          ("unit price", "\(row + 3).99"),
        ])
    }
    var members = [
      ("order id", "\(100_000 + row)"), ("created at", date(row)), ("is paid", "\(row % 3 > 0)"),
      ("tags", #"["web","gift"]"#), ("customer", customer),
      ("order lines", "[\(lines.joined(separator: ","))]"),
    ]
    if row % 3 > 0 {
      members.insert(("delivery note", row % 3 == 1 ? "null" : #""Leave it at the door""#), at: row % 5)
    }
    return object(row, members)
  }

  private func object(_ row: Int, _ members: [(words: String, json: String)]) -> String {
    let written = members.enumerated().map { index, member in
      let value = quotesNumbers && Double(member.json) != nil ? "\"\(member.json)\"" : member.json
      return "\"\(key(member.words, style: row + index))\":\(value)"
    }
    return "{\(written.joined(separator: ","))}"
  }

  private func key(_ name: String, style: Int) -> String {
    let words = name.split(separator: " ").map(String.init)
    switch mixesKeys ? style % 5 : 0 {
    case 0: return words[0] + words.dropFirst().map(\.capitalized).joined()
    case 1: return words.joined(separator: "_")
    case 2: return words.map(\.capitalized).joined()
    case 3: return words.joined(separator: "-")
    default: return words.joined(separator: "_").uppercased()
    }
  }

  private func date(_ row: Int) -> String {
    let minute = 10 + row % 50
    switch mixesDates ? row % 4 : 0 {
    case 0: return "\"2024-03-05T10:\(minute):30Z\""
    case 1: return "\"2024-03-05 13:\(minute):30+0300\""
    case 2: return "\"Tue, 05 Mar 2024 10:\(minute):30 GMT\""
    default: return "\((1_709_632_830 + 60 * minute) * 1000)"
    }
  }
}

/// The usual way to hold any JSON: try each type in turn.
enum CodableValue: Decodable {
  case null
  case bool(Bool)
  case number(Double)
  case string(String)
  case array([CodableValue])
  case object([String: CodableValue])

  init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if container.decodeNil() {
      self = .null
    } else if let flag = try? container.decode(Bool.self) {
      self = .bool(flag)
    } else if let number = try? container.decode(Double.self) {
      self = .number(number)
    } else if let text = try? container.decode(String.self) {
      self = .string(text)
    } else if let elements = try? container.decode([CodableValue].self) {
      self = .array(elements)
    } else {
      self = .object(try container.decode([String: CodableValue].self))
    }
  }
}
