internal import Foundation
internal import PlainValueCore

// nodes: [ object ─first─▶ "id": 0..<1 ─next─▶ "tags": array ─first─▶ 1..<6 ]      scalars: 7"web"

/// What a value has encoded so far. `Encodable` may keep a container and add to it later, so the JSON is
/// written only at the end.
final class EncodedTree {
  struct Node: BitwiseCopyable {
    enum Kind: BitwiseCopyable { case unused, scalar, array, object }

    var kind = Kind.unused
    var hasDataKeys = false
    /// How many containers are open around it.
    var depth: Int32 = 0
    var parent: Int32 = -1
    /// The number of a member's name, or an element's index.
    var place: Int32 = 0
    /// The number of a member's key as it is written.
    var spelling: Int32 = -1
    /// 0 where there is none, since the top is no one's child.
    var next: Int32 = 0
    var first: Int32 = 0
    var last: Int32 = 0
    var count: Int32 = 0
    /// A scalar's JSON, in `scalars`.
    var start = 0
    var end = 0
  }

  static var top: Int { 0 }

  let userInfo: [CodingUserInfoKey: any Sendable]
  let depthLimit: Int
  let keys: KeySpellings
  let dates: PlainEncoder.DateEncoding.Form
  @exclusivity(unchecked) var nodes = Buffer<Node>()
  @exclusivity(unchecked) var scalars = Buffer<UInt8>()
  @exclusivity(unchecked) var scratch = Buffer<UInt8>()
  /// The members that were asked for as containers, which may be asked for again, by object and name.
  var nested: [SIMD2<Int32>: Int] = [:]
  /// The members whose keys have an `intValue`.
  var keyNumbers: [Int: Int] = [:]
  /// The members that have sources.
  var places: [Int: Sourcing.Place] = [:]
  /// The first mistake of a method that cannot throw.
  var failure: EncodingError?

  init(for encoder: PlainEncoder) throws {
    keys = try KeySpellings.borrow(for: encoder.keys)
    dates = encoder.dates.form
    userInfo = encoder.userInfo
    depthLimit = min(encoder.depthLimit, PlainValue.depthLimit)
    allocating { try nodes.append(Node()) }
  }

  deinit { keys.giveBack() }

  /// A node that is no part of the JSON until it is attached, so a value that throws leaves no trace.
  @inline(__always) func makeChild(of parent: Int, place: Int32, spelling: Int32 = -1) -> Int {
    let child = Node(depth: nodes[parent].depth &+ 1, parent: Int32(parent), place: place, spelling: spelling)
    allocating { try nodes.append(child) }
    return nodes.count &- 1
  }

  @inline(__always) func attach(_ child: Int) {
    let parent = Int(nodes[child].parent)
    let link = Int32(child)
    if nodes[parent].count == 0 {
      nodes[parent].first = link
    } else {
      nodes[Int(nodes[parent].last)].next = link
    }
    nodes[parent].last = link
    nodes[parent].count &+= 1
  }

  func path(to node: Int) -> [any CodingKey] {
    var path: [any CodingKey] = []
    var step = node
    while case let parent = Int(nodes[step].parent), parent >= 0 {
      let place = nodes[step].place
      path.append(
        nodes[parent].kind == .array
          ? IndexKey(Int(place)) : AnyCodingKey(keys.name(place), number: keyNumbers[step]))
      step = parent
    }
    return path.reversed()
  }

  func refusal(at node: Int, _ message: String) -> EncodingError {
    .refusing((), at: path(to: node), message)
  }

  /// A dictionary has no order of its own, and would get another in each run.
  func sortMembers(of object: Int) {
    var members: [(name: String, node: Int)] = []
    forEachChild(of: object) { members.append((keys.name(nodes[$0].place), $0)) }
    nodes[object].count = 0
    for member in members.sorted(by: { $0.name.utf8.lexicographicallyPrecedes($1.name.utf8) }) {
      nodes[member.node].next = 0
      attach(member.node)
    }
  }

  @inline(__always) func forEachChild(of container: Int, _ body: (Int) throws -> Void) rethrows {
    var child = Int(nodes[container].first)
    while child != 0 {
      try body(child)
      child = Int(nodes[child].next)
    }
  }

  // MARK: Writing

  func json(isPretty: Bool) throws -> Data {
    if let failure { throw failure }
    if !places.isEmpty { try moveToSources() }
    var compact = Buffer<UInt8>()
    do {
      try write(to: &compact)
      return try compact.data(isPretty: isPretty)
    } catch is Fault {
      throw PlainValueError.outOfMemory
    }
  }

  private func write(to output: inout Buffer<UInt8>) throws {
    try output.reserve(extra: scalars.count + 16 * nodes.count)
    var index = Self.top
    while true {
      let node = nodes[index]
      if node.spelling >= 0 { try output.append(keys.written(node.spelling)) }
      if node.kind == .scalar {
        try output.append(Bytes(scalars.base + node.start, count: node.end &- node.start))
      } else {
        try output.append(UInt8(ascii: node.kind == .array ? "[" : "{"))
        if node.kind == .object { try checkKeys(of: index) }
        if node.count > 0 {
          index = Int(node.first)
          continue
        }
        try output.append(UInt8(ascii: node.kind == .array ? "]" : "}"))
      }
      while nodes[index].next == 0 {
        if index == Self.top { return }
        index = Int(nodes[index].parent)
        try output.append(UInt8(ascii: nodes[index].kind == .array ? "]" : "}"))
      }
      try output.append(UInt8(ascii: ","))
      index = Int(nodes[index].next)
    }
  }

  @inline(__always) private func checkKeys(of object: Int) throws {
    keys.beginObject()
    try forEachChild(of: object) { member in
      guard !keys.claim(nodes[member].spelling) else { return }
      let key = String(String(copying: keys.written(nodes[member].spelling)).dropLast())
      throw refusal(at: member, "two members have the key \(key)")
    }
  }
}
