SWIFT_FILES = Package.swift $(shell find Sources Tests Benchmarks -name '*.swift' -not -path '*/.build/*')

.PHONY: test-swift lint-swift lint-layers format-swift
test-swift:
	XDG_DATA_HOME=$(abspath .build/swiftpm) swift test --disable-xctest -debug-info-format none $(SWIFTPM_FOLDERS)

lint-swift:
	@swift format lint --strict --parallel $(SWIFT_FILES)

lint-layers:
	@$(PYTHON) .make/layers.py Sources/PlainValueCore

format-swift:
	@swift format --in-place --parallel $(SWIFT_FILES)
