/// A URI reference (RFC 3986), as far as finding a schema needs it. A base may be relative itself, since
/// a document may be given under a name like `api.json`.
struct Address {
  /// With its colon.
  private var scheme: Bytes = ""
  /// With its two slashes.
  private var authority: Bytes = ""
  private var path: Bytes
  /// With its question mark.
  private var query: Bytes = ""
  /// Without its hash sign.
  private(set) var fragment: Bytes = ""

  init(_ text: Bytes) {
    path = text
    if let hash = path.index(of: ascii("#")) {
      fragment = path.from(hash + 1)
      path = path.upTo(hash)
    }
    if let mark = path.index(of: ascii("?")) {
      query = path.from(mark)
      path = path.upTo(mark)
    }
    if let colon = path.index(of: ascii(":")), colon < path.index(of: ascii("/")) ?? path.count {
      scheme = path.upTo(colon + 1)
      path = path.from(colon + 1)
    }
    if path.hasPrefix("//") {
      authority = path.upTo(2 + (path.from(2).index(of: ascii("/")) ?? path.count))
      path = path.from(authority.count)
    }
  }

  /// Whether it stays in the resource in which it stands.
  var isLocal: Bool { scheme.isEmpty && authority.isEmpty && path.isEmpty && query.isEmpty }

  /// Appends what it names when it stands in `base`, without the fragment.
  func append(resolvedAgainst base: Address, to output: inout Buffer<UInt8>) throws(Fault) {
    let inheritsHost = scheme.isEmpty && authority.isEmpty
    for byte in scheme.isEmpty ? base.scheme : scheme { try output.append(byte.lowercased) }
    for byte in inheritsHost ? base.authority : authority { try output.append(byte.lowercased) }
    let start = output.count
    if inheritsHost, path.isEmpty {
      try output.append(base.path)
      return try output.append(query.isEmpty ? base.query : query)
    }
    if inheritsHost, path.first != ascii("/") {
      try output.append(base.path.isEmpty && !base.authority.isEmpty ? "/" : base.path)
      Self.removeLastName(of: &output, from: start)
    }
    var rest = path
    while !rest.isEmpty {
      let segment = rest.upTo(rest.index(of: ascii("/")).map { $0 + 1 } ?? rest.count)
      rest = rest.from(segment.count)
      let soFar = output.bytes.from(start)
      if segment == "." || segment == "./" { continue }
      if segment != ".." && segment != "../" || soFar.isEmpty || soFar.hasSuffix("../") {
        try output.append(segment)
      } else if soFar != "/" {
        output.count -= 1
        Self.removeLastName(of: &output, from: start)
      }
    }
    try output.append(query)
  }

  private static func removeLastName(of output: inout Buffer<UInt8>, from start: Int) {
    while output.count > start, output.last != ascii("/") { output.count -= 1 }
  }
}
