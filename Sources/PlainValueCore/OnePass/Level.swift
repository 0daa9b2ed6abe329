/// A container that the one-pass writer is in, with what it takes to start it again on the tape. Level 0
/// is no container: it holds the top value.
struct Level: BitwiseCopyable {
  typealias Reference = UnsafeMutablePointer<Level>

  /// That of the key which the container is under.
  var prediction: KeyBook.Prediction
  var shape: Shape.Reference
  /// A bit for each watched property that an object has not had yet, and `Route.careBit`.
  var missing: UInt64 = 0
  /// Where it starts, in the input and the output, and what had been counted by then.
  var position: UnsafePointer<UInt8>
  var outputStart = 0
  var tally = Tally()
  /// The items that were written, and those that were not. Their sum is the next element's index.
  var written: UInt32 = 0
  var dropped: UInt32 = 0
  var container = Container.none
  /// Whether the ledger has noted how the report stood before anything in this container.
  var hasMark = false
  var keysAreData = false
  var hasUncachedKeys = false
  var newKeyCount: UInt8 = 0
  /// How many uncached keys the object has had, up to two, if it has had no other.
  var strangerCount: UInt8 = 0
  /// Whether `keys` has left one of its keys alone as an id or a locale.
  var hasSparedKey = false
  /// Whether its first key was new to the cache. The flags up to here are one word, which is one store.
  var startsAnew = false
  var serial: UInt32 = 0
  /// Its depth modulo four.
  var lane: UInt8 = 0
  /// The entry that uncached keys borrow. It outlives the container, for the next at this depth.
  var standIn: KeyBook.Entry?

  init(shape: Shape.Reference, under key: KeyBook.Prediction, at position: UnsafePointer<UInt8>) {
    self.shape = shape
    self.position = position
    prediction = key
  }

  @_transparent mutating func begin(_ container: Container, under key: KeyBook.Prediction) {
    self.container = container
    if container == .object { missing = 0 }
    prediction = key
    (written, dropped) = (0, 0)
    (hasMark, keysAreData, hasUncachedKeys) = (false, false, false)
    (newKeyCount, strangerCount, hasSparedKey, startsAnew) = (0, 0, false, false)
  }

  /// An object that starts with two keys which a full cache lacks is taken to have no cached key.
  @inline(__always) var skipsCache: Bool { strangerCount == 2 }
}

/// Where a value stands: in which container, and, if that is an object, under which key.
struct Slot {
  let level: Level.Reference
  let key: KeyBook.Prediction

  @_transparent var isMember: Bool { level.pointee.container == .object }

  /// The key that the value is under, with only arrays between.
  @_transparent var entry: KeyBook.Entry {
    UnsafeMutableRawPointer(key).assumingMemoryBound(to: CachedKey<KeyBook.Meaning>.self)
  }

  /// Counts the containers that stand here, until the predictor is to try one.
  @_transparent var sightings: UnsafeMutablePointer<Int16> { entry.sightings(inLane: level.pointee.lane) }

  /// Only for an element.
  @inline(__always) var index: Int { Int(truncatingIfNeeded: level.pointee.written &+ level.pointee.dropped) }

  @inline(__always) var shape: Shape.Reference {
    switch level.pointee.container {
    case .object: entry.pointee.meaning.member.shape
    case .array: level.pointee.shape.element(at: index)
    case .none: level.pointee.shape
    }
  }

  /// The one whose route the hot loop follows.
  @inline(__always) var routedShape: Shape.Reference { isMember ? entry.pointee.meaning.shape : shape }

  @inline(__always) var isEpoch: Bool { isMember && entry.pointee.meaning.member.isEpoch }

  var mayBeBlank: Bool { isMember && entry.pointee.meaning.member.mayBeBlank }

  var isLossy: Bool {
    switch level.pointee.container {
    case .object: level.pointee.shape.isLossy && entry.pointee.meaning.member.role == .data
    case .array: level.pointee.shape.mayDropElement(at: index)
    case .none: false
    }
  }

  /// Whether `lossy`, and nothing before it, takes a failure.
  var isDroppedIfFailing: Bool { isLossy && shape.onInvalid == .error && shape.union == nil }

  /// Whether the value may fail without its container failing.
  var catches: Bool { shape.onInvalid != .error || shape.union != nil || isLossy }
}

extension UnsafeMutablePointer<Level> {
  /// Where this container stands in the one around it.
  @inline(__always) var slot: Slot { Slot(level: self - 1, key: pointee.prediction) }
}
