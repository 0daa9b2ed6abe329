#!/bin/sh
# usage: package.sh VERSION PAGE...
# Builds a package that depends on a tagged copy of this one. Its program is the pages' Swift examples,
# and must print what the comments after their `print` calls say.
set -eu
version=$1
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir -p "$work/plainvalue" "$work/user/Sources"
cp -R Package.swift Sources include Tests "$work/plainvalue"
(
  cd "$work/plainvalue"
  export GIT_CONFIG_GLOBAL=/dev/null
  git init --quiet --initial-branch=main
  git add .
  git -c user.name=test -c user.email=test@example.invalid commit --quiet --message=Release
  git tag "$version"
)

cat > "$work/user/Package.swift" <<MANIFEST
// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "user",
  platforms: [.macOS(.v13)],
  dependencies: [.package(url: "file://$work/plainvalue", from: "$version")],
  targets: [
    .executableTarget(
      name: "user", dependencies: [.product(name: "PlainValueKit", package: "plainvalue")], path: "Sources")
  ]
)
MANIFEST

awk 'BEGIN { print "import Foundation\nimport PlainValueKit" }
  /^```swift$/ { inside = 1; print "do {"; next }
  /^```$/ && inside { inside = 0; print "}" }
  inside && !/^import /' "$@" > "$work/user/Sources/main.swift"
sed -n 's|^.*print(.*)  // ||p' "$work/user/Sources/main.swift" > "$work/expected"
test -s "$work/expected"

cd "$work/user"
swift build --quiet --disable-dependency-cache --disable-index-store -debug-info-format none
.build/debug/user > "$work/printed"
diff "$work/expected" "$work/printed"
echo "package: a dependent package prints the $(wc -l < "$work/expected") lines that the docs show"
