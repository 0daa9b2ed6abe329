/// Appends the form that alike keys share: case is folded, and a run of `_`, `-` and spaces goes if
/// it stands between two letters, or a letter and a digit. `key` must not lie in `out`.
package func appendAlikeForm(of key: Bytes, to out: inout Buffer<UInt8>) throws(Fault) {
  var index = 0
  while index < key.count {
    // No ASCII character grows, so one reservation lasts until the next one that is not ASCII.
    try out.reserve(extra: key.count &- index)
    var end = out.end
    while index < key.count, key[index] < 0x80, !key[index].isWordSeparator {
      end.pointee = key[index].lowercased
      end += 1
      index &+= 1
    }
    out.count = end - out.base
    if index == key.count { return }

    let start = index
    if key[index].isWordSeparator {
      repeat { index &+= 1 } while key[orZero: index].isWordSeparator
      let (before, after) = (key.keyCharacter(before: start), key.keyCharacter(at: index).kind)
      let goes = before.isInWord && after.isInWord && (before != .digit || after != .digit)
      if !goes { try out.append(key.slice(start, index)) }
    } else {
      let (scalar, length) = key.scalar(at: index)
      try out.append(scalar: lowercasePartner(of: scalar) ?? scalar)
      index &+= length
    }
  }
}
