// Prints a Markdown table of speeds relative to Foundation. `bench ROW TIMES` only repeats one row, for a profiler.

import Foundation
import PlainValueKit

typealias Work = () throws -> Any

func processorTime() -> Double {
  var time = timespec()
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
  return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
}

/// The best time of a call of each. They take turns, so that a noisy moment costs them alike.
func bestTimes(_ contenders: [Work]) throws -> [Double] {
  var best = contenders.map { _ in Double.infinity }
  for _ in 0..<60 {
    for (index, work) in contenders.enumerated() {
      let start = processorTime()
      for _ in 0..<10 { _ = try work() }
      best[index] = min(best[index], (processorTime() - start) / 10)
    }
  }
  return best
}

func jsonDecoder(
  keys: JSONDecoder.KeyDecodingStrategy = .useDefaultKeys, dates: JSONDecoder.DateDecodingStrategy = .iso8601
)
  -> JSONDecoder
{
  let decoder = JSONDecoder()
  (decoder.keyDecodingStrategy, decoder.dateDecodingStrategy) = (keys, dates)
  return decoder
}

let orders = (1...).first { OrderWriter().document(orders: $0).count >= 8000 } ?? 0
let clean = OrderWriter().document(orders: orders)
let messy = OrderWriter(mixesKeys: true, mixesDates: true).document(orders: orders)
let messyKeys = OrderWriter(mixesKeys: true).document(orders: orders)
let messyDates = OrderWriter(mixesDates: true).document(orders: orders)
let quoted = OrderWriter(quotesNumbers: true).document(orders: orders)
let mealCount = (1...).first { Meal.document(count: $0).count >= 8000 } ?? 0
let rawMeals = Meal.document(count: mealCount)
let (stock, anyCase, anyFormat) = (
  jsonDecoder(), jsonDecoder(keys: .convertFromAnyCase), jsonDecoder(dates: .anyFormat())
)
let ruled = try PlainDecoder(rules: Rules(trim: true, nulls: ["N/A"]))
let tolerant = try PlainDecoder(rules: Rules(coerce: true, lossy: true))
let values = try stock.decode([Order].self, from: clean)
let cleanMeals = try JSONEncoder().encode(tolerant.decode([Meal].self, from: rawMeals))
let stockEncoder = JSONEncoder()
stockEncoder.dateEncodingStrategy = .iso8601

let encoded = (name: "`JSONEncoder`", work: { [stockEncoder] in try stockEncoder.encode(values) } as Work)
let typed = (name: "`JSONDecoder`, clean twin", work: { try stock.decode([Order].self, from: clean) } as Work)
let meals = (
  name: "`JSONDecoder`, clean twin", work: { try stock.decode([Meal].self, from: cleanMeals) } as Work
)
let untyped = (name: "a Codable enum", work: { try stock.decode(CodableValue.self, from: clean) } as Work)
let rows: [(name: String, work: Work, peer: (name: String, work: Work))] = [
  ("`PlainDecoder`, mixed keys and dates", { try PlainDecoder().decode([Order].self, from: messy) }, typed),
  ("`PlainDecoder`, clean twin", { try PlainDecoder().decode([Order].self, from: clean) }, typed),
  ("`PlainDecoder`, mixed, with `trim` and `nulls`", { try ruled.decode([Order].self, from: messy) }, typed),
  (
    "`PlainDecoder`, mixed, with `coerce` and `lossy`", { try tolerant.decode([Order].self, from: messy) },
    typed
  ),
  (
    "`PlainDecoder`, `Sourced`, with `coerce` and `lossy`",
    { try tolerant.decode([Meal].self, from: rawMeals) }, meals
  ),
  (
    "`PlainDecoder`, every number in a string, with `coerce`",
    { try tolerant.decode([Order].self, from: quoted) }, typed
  ),
  ("`PlainEncoder`, snake case", { try PlainEncoder(keys: .snake).encode(values) }, encoded),
  ("`.convertFromAnyCase`, mixed keys", { try anyCase.decode([Order].self, from: messyKeys) }, typed),
  ("`.anyFormat()`, mixed dates", { try anyFormat.decode([Order].self, from: messyDates) }, typed),
  ("`PlainValue(json:)`", { try PlainValue(json: clean) }, untyped),
]

let numbers = CommandLine.arguments.dropFirst().compactMap { Int($0) }
if numbers.count == 2 {
  for _ in 0..<numbers[1] { _ = try rows[numbers[0]].work() }
} else {
  print("| Swift, 8 KB | µs | peer | peer's µs | speed over peer |\n|---|---|---|---|---|")
  for row in rows {
    if let expected = try row.peer.work() as? [Order], try row.work() as? [Order] != expected {
      fatalError("\(row.name) decodes other orders than its peer")
    }
    if let expected = try row.peer.work() as? [Meal], try row.work() as? [Meal] != expected {
      fatalError("\(row.name) decodes other meals than its peer")
    }
    if let json = try row.work() as? Data, try PlainDecoder().decode([Order].self, from: json) != values {
      fatalError("\(row.name) encodes other orders than it was given")
    }
    let times = try bestTimes([row.work, row.peer.work])
    let (ours, theirs) = (Int(times[0] * 1e6), Int(times[1] * 1e6))
    print(
      "| \(row.name) | \(ours) | \(row.peer.name) | \(theirs) | \(String(format: "%.2f", times[1] / times[0]))× |"
    )
  }
}
