/// A container that the one-pass writer is in, with what it takes to start it again. Level 0 is no container: it
/// holds the top value.
struct Level: BitwiseCopyable {
  typealias Reference = Ref<Level>

  /// The first four leave work for the container's end.
  struct Flags: OptionSet, BitwiseCopyable {
    let rawValue: UInt8
    @inline(__always) static var uncachedKeys: Self { Self(rawValue: 1) }
    /// `keys` has left one of its keys alone as an id or a locale.
    @inline(__always) static var sparedKey: Self { Self(rawValue: 2) }
    @inline(__always) static var repeatedKey: Self { Self(rawValue: 4) }
    /// It is being written under one branch of a union: see `BranchTrial`.
    @inline(__always) static var trial: Self { Self(rawValue: 8) }
    /// The ledger has noted how the report stood before anything in it.
    @inline(__always) static var marked: Self { Self(rawValue: 16) }
    /// Its first key was new to the cache.
    @inline(__always) static var startsAnew: Self { Self(rawValue: 32) }
  }

  /// How a container of one shape starts at one depth. It has the size of a block.
  struct Opening: BitwiseCopyable {
    var shape: Shape.Reference
    /// A bit for each watched property that an object has not had yet, and `Route.careBit`.
    var missing: UInt64
    /// One number for its depth, shape and kind, and for whether its keys are data. Two containers with one
    /// context never nest.
    var context: Int32
    /// The items that were written, and those that were not. Their sum is the next element's index.
    var written: UInt32 = 0
    var dropped: UInt32 = 0
    var container: Container
    var flags = Flags(rawValue: 0)
    /// How many of its keys were new to the cache.
    var newKeyCount: UInt8 = 0
    /// How many uncached keys the object has had, up to two, if it has had no other.
    var strangerCount: UInt8 = 0

    /// `base` is the first context of its depth.
    @_transparent init(_ container: Container, as shape: Shape.Reference, base: Int) {
      (self.container, self.shape) = (container, shape)
      missing = container == .object ? shape.route.objectMask : shape.route.arrayMask
      context = Int32(truncatingIfNeeded: base &+ 4 &* shape.id &+ (container == .array ? 2 : 0))
    }
  }

  fileprivate(set) var contents: Opening
  /// The key that the container is under, with only arrays between.
  fileprivate var key: KeyBook.Entry
  /// Where it starts, in the input and the output, and what had been counted by then.
  fileprivate var position: UnsafePointer<UInt8>
  fileprivate var outputStart: Int
  fileprivate var tally = Tally()
  fileprivate var serial: UInt32
  fileprivate let depth: Int
  /// The longest container in it that the scanner has closed, if that was long. It spares a second look.
  var longItem = (serial: 0 as UInt32, text: "" as Bytes, written: 0)
  /// The entry that uncached keys borrow. It outlives the container, for the next at this depth.
  fileprivate var standIn: KeyBook.Entry?

  @inline(__always) init(
    _ opening: Opening, depth: Int, under key: KeyBook.Entry, outputStart: Int = 0, serial: UInt32 = 0
  ) {
    (contents, self.depth, self.key, self.outputStart, self.serial) = (
      opening, depth, key, outputStart, serial
    )
    position = UnsafePointer(UnsafeMutablePointer<UInt8>.unset)
  }
}

extension Ref<Level> {
  @_transparent var shape: Shape.Reference { fields.contents.shape }
  @_transparent var context: Int { Int(fields.contents.context) }
  @_transparent var container: Container { fields.contents.container }
  @_transparent var flags: Level.Flags { fields.contents.flags }
  @_transparent var missing: UInt64 { fields.contents.missing }
  @_transparent var written: Int { Int(truncatingIfNeeded: fields.contents.written) }
  @_transparent var dropped: Int { Int(truncatingIfNeeded: fields.contents.dropped) }
  @_transparent var hasMark: Bool { flags.contains(.marked) }
  @_transparent var keysAreData: Bool { context & 1 == 1 }
  @_transparent var key: KeyBook.Entry { fields.key }
  @_transparent var position: UnsafePointer<UInt8> { fields.position }
  @_transparent var outputStart: Int { fields.outputStart }
  @_transparent var tally: Tally { fields.tally }
  @_transparent var serial: UInt32 { fields.serial }
  @_transparent var depth: Int { fields.depth }
  @_transparent var outer: Self { advanced(by: -1) }
  @_transparent var inner: Self { advanced(by: 1) }
  /// Where this container stands in the one around it.
  @_transparent var slot: Slot { Slot(level: outer, key: key) }
  /// Only for an object.
  @_transparent var members: Ref<ObjectShape> { shape.object.unsafelyUnwrapped }

  @_transparent func begin(
    under key: KeyBook.Entry, at position: UnsafePointer<UInt8>, outputStart: Int, tally: Tally,
    serial: UInt32
  ) {
    (fields.key, fields.position, fields.outputStart) = (key, position, outputStart)
    (fields.tally, fields.serial) = (tally, serial)
  }

  @_transparent func begin(_ opening: Level.Opening) { fields.contents = opening }
  @_transparent func begin(_ opening: Ref<Level.Opening>) {
    Ref<Level.Opening>(to: &fields.contents).copy(from: opening)
  }

  @_transparent func countWritten(_ count: Int = 1) {
    fields.contents.written &+= UInt32(truncatingIfNeeded: count)
  }
  @_transparent func countDropped() { fields.contents.dropped &+= 1 }
  @_transparent func find(_ watchBits: UInt64) { fields.contents.missing &= ~watchBits }
  @_transparent func miss(_ watchBits: UInt64) { fields.contents.missing |= watchBits }
  @_transparent func setMark() { fields.contents.flags.insert(.marked) }
  @_transparent func takeKeysAsData() { fields.contents.context |= 1 }

  @_transparent func add(_ flag: Level.Flags) {
    fields.contents.flags = Level.Flags(rawValue: flags.rawValue | flag.rawValue)
    miss(Route.careBit)
  }

  /// Returns whether it had the flag.
  @inline(__always) func take(_ flag: Level.Flags) -> Bool {
    defer { fields.contents.flags.subtract(flag) }
    return flags.contains(flag)
  }

  /// Notes that the object has this key.
  @_transparent func claim(_ key: KeyBook.Entry) {
    find(key.watchBit)
    if _slowPath(!key.fields.claim(for: serial)) { add(.repeatedKey) }
  }

  // MARK: Keys that are new to the cache

  /// Whether it has had uncached keys alone. Only the scanner may then take the next: see `skipsCache`.
  @_transparent var hasOnlyStrangers: Bool { fields.contents.strangerCount != 0 }

  /// An object that starts with two keys that stay uncached is taken to have no cached key. All its keys are then
  /// compared by hash, so one that was claimed instead would hide a repeat.
  @inline(__always) var skipsCache: Bool { fields.contents.strangerCount == 2 }

  @inline(__always) func noteKnownKey() {
    fields.contents.strangerCount = 0
    if key.fields.novelty > 0 { key.fields.novelty &-= 1 }
  }

  @inline(__always) func noteUncachedKey(isFirst: Bool) {
    if isFirst || fields.contents.strangerCount > 0 { fields.contents.strangerCount &+= 1 }
  }

  /// Objects that have had 768 more new keys than known ones are taken for maps, whose keys would only flush
  /// the cache. After 4,096 they get another chance.
  @inline(__always) func admitsNewKey(isFirst: Bool) -> Bool {
    guard fields.contents.newKeyCount < .max else { return false }
    fields.contents.newKeyCount &+= 1
    if isFirst { fields.contents.flags.insert(.startsAnew) }
    // A wide record takes several objects to cache, but only the first starts with a new key.
    guard flags.contains(.startsAnew) else { return true }
    key.fields.novelty = (key.fields.novelty &+ 1) % 4096
    return key.fields.novelty <= 768
  }

  var standIn: KeyBook.Entry? {
    @inline(__always) get { fields.standIn }
    @inline(__always) nonmutating set { fields.standIn = newValue }
  }
}

/// Where a value stands: in which container, and, if that is an object, under which key.
struct Slot {
  let level: Level.Reference
  /// The key that the value is under, with only arrays between.
  let key: KeyBook.Entry

  @_transparent var isMember: Bool { level.container == .object }

  /// Only for an element.
  @inline(__always) var index: Int { level.written &+ level.dropped }

  @inline(__always) var shape: Shape.Reference {
    switch level.container {
    case .object: key.member.shape
    case .array: level.shape.element(at: index)
    case .none: level.shape
    }
  }

  /// The one whose route the hot loop follows.
  @inline(__always) var routedShape: Shape.Reference { isMember ? key.shape : shape }

  @inline(__always) var isEpoch: Bool { isMember && key.member.isEpoch }

  var mayBeBlank: Bool { isMember && key.member.mayBeBlank }

  var isLossy: Bool {
    switch level.container {
    case .object: level.shape.isLossy && key.member.role == .data
    case .array: level.shape.mayDropElement(at: index)
    case .none: false
    }
  }

  /// Whether `lossy`, and nothing before it, takes a failure.
  var isDroppedIfFailing: Bool { isLossy && shape.onInvalid == .error && shape.union == nil }

  /// Whether the value may fail without its container failing.
  var catches: Bool { shape.onInvalid != .error || shape.union != nil || isLossy }
}

/// A place where the writer can go on: after a value in a slot, or at the start of the slot's container.
struct Bookmark {
  var slot: Slot
  var position: UnsafePointer<UInt8>
  var isAfterValue: Bool
}
