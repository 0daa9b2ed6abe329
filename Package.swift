// swift-tools-version: 6.2
import PackageDescription

// The shared library is not a product here: `make lib` compiles PlainValueCore and PlainValueABI
// once more, as Embedded Swift, so that it needs no Swift runtime.
let package = Package(
  name: "plainvalue",
  platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16)],
  products: [
    .library(name: "PlainValueKit", targets: ["PlainValueKit"]),
    .library(name: "plainvalue", type: .dynamic, targets: ["PlainValueABI"]),
  ],
  targets: [
    .systemLibrary(name: "CLibc"),
    .systemLibrary(name: "CPlainValue"),
    .target(name: "PlainValueCore", dependencies: ["CLibc"]),
    .target(
      name: "PlainValueABI", dependencies: ["PlainValueCore", "CPlainValue", "CLibc"],
      exclude: ["exports.map"]),
    .target(name: "PlainValueKit", dependencies: ["PlainValueCore"]),
    .testTarget(name: "CoreTests", dependencies: ["PlainValueCore"], path: "Tests/Core"),
    .testTarget(
      name: "KitTests", dependencies: ["PlainValueKit", "PlainValueABI", "CPlainValue"], path: "Tests/Kit"),
  ]
)
