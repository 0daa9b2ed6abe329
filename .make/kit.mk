.PHONY: test-package bench-swift

# Another package depends on this one by a git URL and a tag, and runs the Swift examples of the docs.
test-package:
	@sh Tests/Swift/package.sh $(VERSION) $(wildcard README.md) docs/swift.md

# Only the table goes to standard output. A cached build plan would miss new files in a path dependency.
bench-swift:
	@swift build -c release --package-path Benchmarks/Swift --scratch-path .build/bench-swift \
	  --disable-build-manifest-caching >&2
	@.build/bench-swift/release/bench
