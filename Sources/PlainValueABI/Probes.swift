// swift-format-ignore-file: AlwaysUseLowerCamelCase

// For tests that must know which way a document took. No shipped library exports these.
#if hasFeature(Embedded) || DEBUG
  #if SWIFT_PACKAGE
    internal import PlainValueCore
  #endif

  /// Sends every document to the tape, until the handle's rules are set again.
  @_cdecl("pv_probe_use_tape")
  public func pv_probe_use_tape(_ pv: OpaquePointer) { pv.handle.useTape() }

  /// Has the predictor learn at every miss, whether or not that pays, until the handle's rules are set again.
  @_cdecl("pv_probe_predict_eagerly")
  public func pv_probe_predict_eagerly(_ pv: OpaquePointer) {
    pv.handle.predictEagerly()
  }

  /// How often the predictor replayed a gap (0), had none that fit (1), or had no room to learn one (2).
  @_cdecl("pv_probe_predictions")
  public func pv_probe_predictions(_ pv: OpaquePointer, _ outcome: Int32) -> Int {
    pv.handle.count(ofPredictions: outcome)
  }

  /// How many documents were written in one pass (0), how many values (1) and rows (2) went to the tape,
  /// or how many documents did (3).
  @_cdecl("pv_probe_count")
  public func pv_probe_count(_ pv: OpaquePointer, _ way: Int32) -> Int {
    pv.handle.count(ofWay: way)
  }
#endif
