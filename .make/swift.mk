SWIFT_FILES = Package.swift $(shell find Sources Tests Benchmarks -name '*.swift' -not -path '*/.build/*')

.PHONY: test-swift lint-swift format-swift
test-swift:
	swift test --disable-xctest

lint-swift:
	@swift format lint --strict --parallel $(SWIFT_FILES)

format-swift:
	@swift format --in-place --parallel $(SWIFT_FILES)
