// swift-tools-version: 6.3
import PackageDescription

// A package of its own, so that those who depend on plainvalue never build it. `make bench-swift` runs it.
let package = Package(
  name: "bench",
  platforms: [.macOS(.v13)],
  dependencies: [.package(name: "plainvalue", path: "../..")],
  targets: [
    .executableTarget(
      name: "bench", dependencies: [.product(name: "PlainValueKit", package: "plainvalue")], path: "Sources")
  ]
)
