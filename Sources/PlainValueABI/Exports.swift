import CPlainValue

// swift-format-ignore: AlwaysUseLowerCamelCase
@_cdecl("plainvalue_version") @implementation
public func plainvalue_version() -> UnsafePointer<CChar>! {
  pv_version_text()
}
