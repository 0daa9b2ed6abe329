// What the extensions that give a value another shape are compiled to.

/// A name that finds a member as a property's name does.
struct KeyName: BitwiseCopyable {
  var text: Bytes
  /// Nil if keys are kept, so that only the exact name counts.
  var alikeForm: Bytes?
}

/// One pointer of `x-path`.
struct SourcePath: BitwiseCopyable {
  struct Segment: BitwiseCopyable {
    var name: KeyName
    /// The element that it names in an array.
    var index: Int?

    var isStar: Bool { name.text == "*" }
  }

  /// With none, it stands for the object itself.
  var steps: Table<Segment>
}

/// A property that has paths.
struct Sourced: BitwiseCopyable {
  var property: Int
  var paths: Table<SourcePath>
}

/// `x-map`.
struct ValueMap: BitwiseCopyable {
  struct Value: BitwiseCopyable {
    var kind: Kind
    /// A string's decoded text, or any other value's JSON.
    var text: Bytes
  }

  var codes: TextLookup
  var values: Table<Value>
}

/// How one kind of container is made of the other.
enum Conversion: BitwiseCopyable {
  case pairs(key: KeyName, value: KeyName)
  /// Nil skips a column.
  case columns(Table<Bytes?>)
  /// The name under which each row gets its key, if it does.
  case rows(Bytes?)
  /// `x-table`: rows under a row of names, and an object of arrays that are the columns.
  case headedTable, parallelArrays

  var source: Types {
    switch self {
    case .pairs, .columns, .headedTable: .array
    case .rows, .parallelArrays: .object
    }
  }

  var makesObject: Bool {
    switch self {
    case .pairs, .columns: true
    case .rows, .headedTable, .parallelArrays: false
    }
  }

  var keyword: Bytes { keyword(isLong: false) }

  func keyword(isLong: Bool) -> Bytes {
    switch self {
    case .pairs: isLong ? "x-plainvalue-pairs" : "x-pairs"
    case .columns: isLong ? "x-plainvalue-columns" : "x-columns"
    case .rows: isLong ? "x-plainvalue-rows" : "x-rows"
    case .headedTable, .parallelArrays: isLong ? "x-plainvalue-table" : "x-table"
    }
  }
}
