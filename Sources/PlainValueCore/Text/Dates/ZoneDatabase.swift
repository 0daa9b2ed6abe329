internal import CLibc

/// The system's time zone files.
enum ZoneDatabase {
  /// Real files are a few kilobytes.
  private static var largestFile: Int { 1 << 18 }

  /// Reads the file of the zone `name` into the empty `file`. False if there is none that we may read.
  static func read(_ name: Bytes, under folder: Bytes? = nil, into file: inout Buffer<UInt8>) throws(Fault)
    -> Bool
  {
    guard isZoneName(name) else { return false }
    var path = Buffer<UInt8>()
    try path.append(folder ?? directory)
    try path.append(ascii("/"))
    try path.append(name)
    try path.append(0)
    return try read(path: path.bytes.upTo(path.count - 1), into: &file)
  }

  /// The same for any path, which a NUL follows.
  ///
  /// It reads to the end and never asks for the file's size or kind, since Apple's App Store wants a
  /// reason for `fstat`. A pipe gives nothing, a folder cannot be read, and a device passes the limit.
  static func read(path: Bytes, into file: inout Buffer<UInt8>) throws(Fault) -> Bool {
    let descriptor = pv_open_for_reading(path.base)
    if descriptor == pv_out_of_memory() { throw .outOfMemory }
    guard descriptor >= 0 else { return false }
    defer { close(descriptor) }
    while file.count <= largestFile {
      try file.reserve(extra: 4096)
      let length = pv_read(descriptor, file.end, 4096)
      guard length > 0 else { return length == 0 && !file.isEmpty }
      file.count += length
    }
    return false
  }

  /// Whether there is a database at all, by the one zone that even the smallest has.
  static func isInstalled() throws(Fault) -> Bool {
    var file = Buffer<UInt8>()
    return try read("UTC", into: &file)
  }

  static var directory: Bytes {
    guard let setting = pv_zone_directory(), setting.pointee != 0 else { return "/usr/share/zoneinfo" }
    return Bytes(UnsafeRawPointer(setting).assumingMemoryBound(to: UInt8.self), count: Int(strlen(setting)))
  }

  /// Names cannot leave the database, mean the machine's own zone, or count leap seconds.
  static func isZoneName(_ name: Bytes) -> Bool {
    guard name.count <= 255 else { return false }
    var cursor = DateCursor(name)
    repeat {
      let part = cursor.skip { $0.isLetter || $0.isDigit || Bytes("_+-").contains($0) }
      // Some file systems ignore case.
      func spells(_ word: Bytes) -> Bool { part.equals(lowercase: word) }
      guard part[orZero: 0].isLetter, !spells("localtime"), !spells("posixrules"), !spells("right") else {
        return false
      }
    } while cursor.skip("/")
    return cursor.isAtEnd
  }
}
