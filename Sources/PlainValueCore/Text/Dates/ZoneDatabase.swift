internal import CLibc

/// The system's time zone files.
enum ZoneDatabase {
  /// Real files are a few kilobytes.
  private static var largestFile: Int { 1 << 18 }

  /// Reads the file of the zone `name` into the empty `file`. False if there is none that we may read.
  static func read(_ name: Bytes, into file: inout Buffer<UInt8>) throws(Fault) -> Bool {
    guard isZoneName(name) else { return false }
    var path = Buffer<UInt8>()
    try path.append(directory)
    try path.append(ascii("/"))
    try path.append(name)
    try path.append(0)
    return try read(path: path.bytes.upTo(path.count - 1), into: &file)
  }

  /// The same for any regular file. A NUL follows `path`.
  static func read(path: Bytes, into file: inout Buffer<UInt8>) throws(Fault) -> Bool {
    var size = 0
    let descriptor = pv_open_regular_file(path.base, &size)
    if descriptor == -ENOMEM { throw .outOfMemory }
    guard descriptor >= 0 else { return false }
    defer { close(descriptor) }
    guard size <= largestFile else { return false }
    try file.reserve(extra: size)
    while file.count < size {
      let length = pv_read(descriptor, file.end, size - file.count)
      guard length > 0 else { return false }
      file.count += length
    }
    return true
  }

  private static var directory: Bytes {
    guard let setting = pv_zone_directory(), setting.pointee != 0 else { return "/usr/share/zoneinfo" }
    return Bytes(UnsafeRawPointer(setting).assumingMemoryBound(to: UInt8.self), count: Int(strlen(setting)))
  }

  /// Names cannot leave the database, mean the machine's own zone, or count leap seconds.
  private static func isZoneName(_ name: Bytes) -> Bool {
    guard name.count <= 255 else { return false }
    var cursor = DateCursor(name)
    repeat {
      let part = cursor.skip { $0.isLetter || $0.isDigit || Bytes("_+-").contains($0) }
      // Some file systems ignore case.
      func spells(_ word: Bytes) -> Bool { part.elementsEqual(word) { $0.lowercased == $1 } }
      guard part[orZero: 0].isLetter, !spells("localtime"), !spells("posixrules"), !spells("right") else {
        return false
      }
    } while cursor.skip("/")
    return cursor.isAtEnd
  }
}
