internal import PlainValueCore

/// Finds the way to a document's nodes, and to the same values in another version of the document.
///
/// Only reports need this, so it indexes a container when it is first entered.
final class Outline {
  /// How far a way could be followed.
  struct Finding {
    var node: Int
    /// The steps that are left, as a JSON Pointer.
    var rest = ""

    var whole: Int? { rest.isEmpty ? node : nil }
  }

  let document: Document
  /// Where the values start that the other version lacks.
  private let discarded: Set<Int>
  private var childLists: [Int: [Int]] = [:]
  private var keptLists: [Int: [Int]] = [:]
  private var memberTables: [Int: (byName: [CodePoints: Int], byForm: [CodePoints: Int])] = [:]

  init(_ document: Document, discarded: Set<Int> = []) {
    self.document = document
    self.discarded = discarded
  }

  /// The elements of an array, or the values of an object.
  func children(of container: Int) -> [Int] {
    if let known = childLists[container] { return known }
    let step = document.kind(container) == .object ? 1 : 0
    let children = document.children(container).map { $0 + step }
    childLists[container] = children
    return children
  }

  func pointer(to node: Int) -> String { route(to: node).map(pointerStep).joined() }

  /// The child that a step of a coding path, or of `root`, names.
  func child(of container: Int, at key: any CodingKey) -> Int? {
    if document.kind(container) == .object, !(key is IndexKey) {
      return member(of: container, named: key.stringValue)
    }
    let children = children(of: container)
    guard let index = key.intValue ?? Int(key.stringValue), children.indices.contains(index) else {
      return nil
    }
    return children[index]
  }

  /// The value here that a node of `other` was made from, where `root` is what its top was made from.
  func find(_ node: Int, of other: Outline, from root: Int = 0) -> Finding {
    var finding = Finding(node: root)
    for step in other.route(to: node) {
      if finding.rest.isEmpty, let child = follow(step, of: other, from: finding.node) {
        finding.node = child
      } else {
        finding.rest += other.pointerStep(step)
      }
    }
    return finding
  }

  private typealias Step = (container: Int, position: Int)

  private func follow(_ step: Step, of other: Outline, from container: Int) -> Int? {
    guard document.kind(container) == other.document.kind(step.container) else { return nil }
    let theirs = other.children(of: step.container)
    if document.kind(container) == .object {
      return member(of: container, named: other.document.string(theirs[step.position] - 1))
    }
    let ours = keptChildren(of: container)
    return ours.count == theirs.count ? ours[step.position] : nil
  }

  private func keptChildren(of container: Int) -> [Int] {
    let kept =
      keptLists[container] ?? children(of: container).filter { !discarded.contains(document.start($0)) }
    keptLists[container] = kept
    return kept
  }

  private func member(of object: Int, named name: String) -> Int? {
    if memberTables[object] == nil {
      var tables: (byName: [CodePoints: Int], byForm: [CodePoints: Int]) = ([:], [:])
      for value in keptChildren(of: object) {
        let key = document.string(value - 1)
        tables.byName[CodePoints(key)] = value
        tables.byForm[CodePoints(key.alikeForm)] = value
      }
      memberTables[object] = tables
    }
    return memberTables[object]?.byName[CodePoints(name)]
      ?? memberTables[object]?.byForm[CodePoints(name.alikeForm)]
  }

  private func route(to node: Int) -> [Step] {
    var steps: [Step] = []
    var container = 0
    while container < node {
      let children = children(of: container)
      // The node lies in the last child that does not come after it.
      var range = children.indices
      while range.count > 1 {
        let middle = range.lowerBound + range.count / 2
        range = children[middle] <= node ? middle..<range.upperBound : range.lowerBound..<middle
      }
      steps.append((container, range.lowerBound))
      container = children[range.lowerBound]
    }
    return steps
  }

  private func pointerStep(_ step: Step) -> String {
    guard document.kind(step.container) == .object else { return "/\(step.position)" }
    return document.string(children(of: step.container)[step.position] - 1).pointerStep
  }
}
