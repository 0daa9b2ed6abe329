// swift-tools-version: 6.3
import PackageDescription

// The product `plainvalue` is the C library, on the usual Swift runtime. `make lib` compiles the same
// sources as Embedded Swift, which needs none.
let package = Package(
  name: "plainvalue",
  platforms: [.macOS(.v13), .iOS(.v16), .tvOS(.v16)],
  products: [
    .library(name: "PlainValueKit", targets: ["PlainValueKit"]),
    .library(name: "plainvalue", type: .dynamic, targets: ["PlainValueABI"]),
  ],
  targets: [
    .systemLibrary(name: "CLanes"),
    .systemLibrary(name: "CLibc"),
    .systemLibrary(name: "CPlainValue"),
    .target(name: "PlainValueCore", dependencies: ["CLanes", "CLibc"]),
    .target(
      name: "PlainValueABI", dependencies: ["PlainValueCore", "CPlainValue", "CLibc"],
      exclude: ["exports.map"]),
    .target(name: "PlainValueKit", dependencies: ["PlainValueCore"]),
    .testTarget(name: "CoreTests", dependencies: ["PlainValueCore"], path: "Tests/Swift/Core"),
    .testTarget(
      name: "KitTests", dependencies: ["PlainValueKit", "PlainValueABI", "CPlainValue"],
      path: "Tests/Swift/Kit"),
  ]
)
