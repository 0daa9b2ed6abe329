extension Report {
  /// Lists a record of a stream or a batch that is dropped for this failure.
  @inline(never) mutating func list(
    dropped failure: borrowing Diagnosis, at place: Place, length: Int64, record: Int64,
    under rules: Ref<Rules>
  ) throws(Fault) {
    var errors = Buffer<UInt8>()
    if rules.listsAllErrors, failure.details.isEmpty {
      try errors.append(",\"errors\":[")
      try failure.append(jsonTo: &errors)
      try errors.append("]")
    }
    var entry = Entry(.dropped, path: "", span: (place.offset, length))
    entry.record = (record, place.line)
    entry.reason = failure.reason
    entry.at = failure.path.bytes
    entry.details = errors.isEmpty ? failure.details.bytes : errors.bytes
    try list(entry, failure.cause)
    withExtendedLifetime(errors) {}
  }
}
