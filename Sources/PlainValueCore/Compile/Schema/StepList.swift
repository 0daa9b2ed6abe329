extension Shape {
  /// Lists the steps that the rules and the merged keywords ask for. This is the one place that says
  /// in which order they run.
  @_optimize(size) mutating func listSteps(_ extensions: Extensions, _ rules: Rules, in arena: inout Arena)
    throws(Fault)
  {
    var operations = Buffer<Step.Operation>()
    if let names = extensions.unwrap { try operations.append(.unwrap(arena.store(names))) }
    if !values.decodings.isEmpty {
      let refusesNUL = rules.grammar.replaced.contains(.nul)
      try operations.append(.decode(isOwn: extensions.decode != nil, refusesNUL: refusesNUL))
    }
    if values.trims { try operations.append(.trim) }
    if values.nulls != nil { try operations.append(.nulls) }
    if let extraction = extensions.extract { try operations.append(.extract(extraction)) }
    if let map = extensions.map { try operations.append(.map(map)) }
    if let separator = extensions.split { try operations.append(.split(arena.store(separator))) }
    if onNull != .error { try operations.append(.replaceNull) }
    if let conversion = extensions.conversion { try operations.append(.convert(arena.store(conversion))) }
    if let dateKind { try operations.append(.date(dateKind)) }
    if values.rewritesDates { try operations.append(.rewriteDate) }
    if values.readsEpochs, !rules.epochKeys.isEmpty { try operations.append(.rewriteEpoch) }
    if values.quotesBigIntegers { try operations.append(.quoteBigInteger) }
    if let format = extensions.numberFormat { try operations.append(.readNumber(format)) }
    if wanted.overlaps(.number), !types.contains(.string) {
      if has(.duration) || has(.unenforcedDuration) { try operations.append(.readSeconds) }
      let isTime = checks.contains { if case .date(.dateTime) = $0.test { true } else { false } }
      if isTime, extensions.epochUnit ?? .auto != .auto { try operations.append(.readEpoch) }
    }
    if coerces { try operations.append(.coerce) }
    if coerces, has(.uuid) { try operations.append(.dashUUID) }
    if types.overlaps(.number), !wanted.contains(.fraction) { try operations.append(.wholeNumber) }
    if types != .all { try operations.append(.checkType) }
    for index in checks.indices {
      if case .format(.unenforcedDuration) = checks[index].test { continue }
      try operations.append(.check(UInt16(index)))
    }
    if rules.output == .canonical { try operations.append(.noteRounding) }
    if !conditions.isEmpty { try operations.append(.judge) }

    steps = try arena.table(repeating: Step(.checkType, of: self), count: operations.count)
    for index in steps.indices { steps[index] = Step(operations[index], of: self) }
  }

  /// Derives from the steps what may be skipped, and what is worth trying.
  mutating func summarize() {
    if refusal != nil { (types, wanted) = ([], []) }
    reshapes = wrapperNames != nil || conversion != nil
    if union != nil { return }
    copied = types.intersection(.scalars)
    for step in steps where !step.needsEpochKey { copied.subtract(step.touches) }
    taken = onInvalid != .error || takesJSONText ? .all : admitted(withCoercion: true)
    isTag = isListed && valueSets.contains { $0.pointee.count == 1 }
  }
}
