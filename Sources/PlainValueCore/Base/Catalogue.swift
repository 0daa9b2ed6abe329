/// A name or a value in a rules file.
protocol Word: RawRepresentable<UInt8> {
  /// In the order of the cases.
  static var names: Vocabulary { get }
}

extension Word {
  init?(named name: Bytes) {
    guard let index = Self.names.index(of: name) else { return nil }
    self.init(rawValue: UInt8(index))
  }
}

// Generated from docs/rules.schema.json by `make catalogue`.
package enum Catalogue {
  package enum Rule: UInt8, BitwiseCopyable, Sendable, Word {
    case syntax, truncated, badText, nonFinite, nulCharacter, duplicates, root, wrappers, nest, keys
    case keepKeys, collisions, flatten, dates, zone, dateFormats, monthNames, zoneData, epochKeys, epochUnit
    case decode, trim, nulls, bigIntegers, wideNumbers, schema, documents, formats, schemaFor, defaults
    case errors, coerce, lossy, unknown, output, report, records, badRecords, inference, limits, version
    static var names: Vocabulary {
      """
      syntax truncated badText nonFinite nulCharacter duplicates root wrappers nest keys keepKeys collisions \
      flatten dates zone dateFormats monthNames zoneData epochKeys epochUnit decode trim nulls bigIntegers \
      wideNumbers schema documents formats schemaFor defaults errors coerce lossy unknown output report \
      records badRecords inference limits version
      """
    }
  }

  package enum Extension: UInt8, BitwiseCopyable, Sendable, Word {
    case from, path, collect, unwrap, map, pairs, columns, rows, table, split, extract, decode, numberFormat
    case onNull, onInvalid, lossy, coerce, unknown, trim, nulls, zone, dateFormats, epochUnit, compactDates
    static var names: Vocabulary {
      """
      from path collect unwrap map pairs columns rows table split extract decode number-format on-null \
      on-invalid lossy coerce unknown trim nulls zone date-formats epoch-unit compact-dates
      """
    }
    static var sharedNames: Vocabulary { "path unwrap map pairs columns rows table decode compact-dates" }
  }

  package enum Limits: UInt8, BitwiseCopyable, Sendable, Word {
    case depth, bytes, report
    static var names: Vocabulary { "depth bytes report" }
  }

  package enum NumberFormat: UInt8, BitwiseCopyable, Sendable, Word {
    case group, decimal, units, scale
    static var names: Vocabulary { "group decimal units scale" }
  }

  package enum Syntax: UInt8, BitwiseCopyable, Sendable, Word {
    case strict, relaxed, json5, repair
    static var names: Vocabulary { "strict relaxed json5 repair" }
  }

  package enum Truncated: UInt8, BitwiseCopyable, Sendable, Word {
    case error, drop, keep, partial
    static var names: Vocabulary { "error drop keep partial" }
  }

  package enum BadText: UInt8, BitwiseCopyable, Sendable, Word {
    case error, replace
    static var names: Vocabulary { "error replace" }
  }

  package enum NonFinite: UInt8, BitwiseCopyable, Sendable, Word {
    case error, null
    static var names: Vocabulary { "error null" }
  }

  package enum NulCharacter: UInt8, BitwiseCopyable, Sendable, Word {
    case keep, replace
    static var names: Vocabulary { "keep replace" }
  }

  package enum Conflict: UInt8, BitwiseCopyable, Sendable, Word {
    case error, first, last, list
    static var names: Vocabulary { "error first last list" }
    static var collisionsNames: Vocabulary { "error first last" }
  }

  package enum Wrappers: UInt8, BitwiseCopyable, Sendable, Word {
    case keep, mongodb, dynamodb, firestore
    static var names: Vocabulary { "keep mongodb dynamodb firestore" }
  }

  package enum KeyStyle: UInt8, BitwiseCopyable, Sendable, Word {
    case keep, camel, pascal, snake, kebab, constant, identifier
    static var names: Vocabulary { "keep camel pascal snake kebab constant identifier" }
  }

  package enum DateStyle: UInt8, BitwiseCopyable, Sendable, Word {
    case keep, iso, utc
    static var names: Vocabulary { "keep iso utc" }
  }

  package enum EpochUnit: UInt8, BitwiseCopyable, Sendable, Word {
    case auto, s, ms, us, ns, apple, ticks, excel
    static var names: Vocabulary { "auto s ms us ns apple ticks excel" }
  }

  package enum Decoding: UInt8, BitwiseCopyable, Sendable, Word {
    case html, mojibake, url, base64
    static var names: Vocabulary { "html mojibake url base64" }
    static var decodeNames: Vocabulary { "html mojibake" }
  }

  package enum BigIntegers: UInt8, BitwiseCopyable, Sendable, Word {
    case keep, string
    static var names: Vocabulary { "keep string" }
  }

  package enum WideNumbers: UInt8, BitwiseCopyable, Sendable, Word {
    case keep, report
    static var names: Vocabulary { "keep report" }
  }

  package enum Format: UInt8, BitwiseCopyable, Sendable, Word {
    case date, dateTime, dateTimeLocal, uuid, uri, uriReference, time, duration, email, hostname, ipv4, ipv6
    case int32, int64
    static var names: Vocabulary {
      """
      date date-time date-time-local uuid uri uri-reference time duration email hostname ipv4 ipv6 int32 \
      int64
      """
    }
  }

  package enum SchemaFor: UInt8, BitwiseCopyable, Sendable, Word {
    case output, input
    static var names: Vocabulary { "output input" }
  }

  package enum Defaults: UInt8, BitwiseCopyable, Sendable, Word {
    case fill, ignore
    static var names: Vocabulary { "fill ignore" }
  }

  package enum Errors: UInt8, BitwiseCopyable, Sendable, Word {
    case first, all
    static var names: Vocabulary { "first all" }
  }

  package enum Unknown: UInt8, BitwiseCopyable, Sendable, Word {
    case keep, drop, report
    static var names: Vocabulary { "keep drop report" }
  }

  package enum OutputStyle: UInt8, BitwiseCopyable, Sendable, Word {
    case compact, pretty, canonical
    static var names: Vocabulary { "compact pretty canonical" }
  }

  package enum Listing: UInt8, BitwiseCopyable, Sendable, Word {
    case problems, all, audit
    static var names: Vocabulary { "problems all audit" }
  }

  package enum Records: UInt8, BitwiseCopyable, Sendable, Word {
    case lines, array, values, sse
    static var names: Vocabulary { "lines array values sse" }
  }

  package enum BadRecords: UInt8, BitwiseCopyable, Sendable, Word {
    case error, drop
    static var names: Vocabulary { "error drop" }
  }

  package enum Inference: UInt8, BitwiseCopyable, Sendable, Word {
    case exact, loose
    static var names: Vocabulary { "exact loose" }
  }

  package enum Table: UInt8, BitwiseCopyable, Sendable, Word {
    case header, columns
    static var names: Vocabulary { "header columns" }
  }

  package enum OnNull: UInt8, BitwiseCopyable, Sendable, Word {
    case `default`, drop
    static var names: Vocabulary { "default drop" }
  }

  package enum OnInvalid: UInt8, BitwiseCopyable, Sendable, Word {
    case error, `default`, null, drop
    static var names: Vocabulary { "error default null drop" }
  }

  package enum CompactDates: UInt8, BitwiseCopyable, Sendable, Word {
    case epoch, error
    static var names: Vocabulary { "epoch error" }
  }
}
// End of the generated part.
