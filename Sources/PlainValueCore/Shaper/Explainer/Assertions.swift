// The words for what the validator found.
extension Assertion {
  /// A failure's `reason`.
  func reason(detail: UInt16) -> Bytes {
    switch (test, Shortfall(rawValue: detail)) {
    case (.contains, .tooFew): "minContains"
    case (.contains, .tooMany): "maxContains"
    case (.union, .tag): "required"
    default: keyword
    }
  }

  @inline(never) func message(detail: UInt16, found: Message) -> Message {
    let shortfall = Shortfall(rawValue: detail)
    switch test {
    case .never where keyword == "additionalProperties": return "the schema allows no such member"
    case .type(let types): return "expected \(types.description), found \(found)"
    case .check(let check): return Explainer.message(for: check.pointee, found: found)
    case .required(let requirement):
      var message = Explainer.message(lacking: requirement.pointee.names.texts[Int(detail)])
      if let trigger = requirement.pointee.trigger { message = "\(message), but with \(quoting: trigger)" }
      return message
    case .propertyNames: return Explainer.message(refusingKey: found)
    case .contains(_, let least, let most, _):
      if shortfall == .tooMany {
        return "expected at most \(most) of the elements to fit \"contains\", found more"
      }
      let count: StaticString = shortfall == .tooFew ? "fewer" : "none"
      return "expected at least \(least) of the elements to fit \"contains\", found \(count)"
    case .union(_, _, let discriminator?) where shortfall == .tag:
      return Explainer.message(lacking: discriminator.pointee.name)
    case .union where shortfall == .tooMany: return Explainer.message(fittingSeveral: found)
    case .union: return Explainer.message(fittingNone: found, of: keyword)
    case .not: return "expected a value that does not fit \"not\", found \(found), which does"
    case .unevaluated:
      return "no other keyword describes this, and \(quoting: keyword) does not allow \(found)"
    default: return Explainer.message(allowingNo: found)
    }
  }
}
