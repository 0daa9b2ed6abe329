//  "User_ID" ──next──▶ "Tags" ──next──▶ "created-at"

/// What the binder keeps of a key: what it becomes, and which keys came next. Objects mostly keep one order, so
/// the usual cost of a key is one comparison.
struct KnownKey: BitwiseCopyable {
  typealias Entry = KeyCache<KnownKey>.Entry

  /// The last keys seen in one place. Three of them cover two optional keys in a row.
  struct Guesses: BitwiseCopyable {
    private(set) var first: Entry?
    private var second: Entry?
    private var third: Entry?

    @inline(__always) mutating func add(_ entry: Entry) { (first, second, third) = (entry, first, second) }

    @inline(__always) func entry(spelledAs token: Bytes) -> Entry? {
      if let first, _fastPath(first.fields.token.isSame(as: token)) { return first }
      if let second, second.fields.token.isSame(as: token) { return second }
      return third?.fields.token.isSame(as: token) == true ? third : nil
    }
  }

  var member: Member
  var next = Guesses()
}

extension KnownKey.Entry {
  @inline(__always) var member: Member { fields.meaning.member }
  @inline(__always) var guesses: Ref<KnownKey.Guesses> { .init(to: &fields.meaning.next) }
}
