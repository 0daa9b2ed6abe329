# Line coverage of the core, from the C, Python and Swift tests together.
#   make coverage SUITES="c python"    leaves a suite out; .build/coverage/missed.txt lists the lines not run

SUITES ?= c python swift
SWIFT_FLAGS_coverage := -profile-generate -profile-coverage-mapping

.PHONY: coverage
coverage: .build/coverage/libplainvalue.so .build/coverage/allocation $(C_LINKED_TESTS) $(C_LOCALES) $(VENV_READY)
	@sh Tests/C/coverage.sh "$(SWIFT_RESOURCES)/../../bin" $(SUITES)

# It is linked by probes.mk, since many tests need the probes.
.build/coverage/libplainvalue.so: .build/coverage/plainvalue.o
.build/coverage/libplainvalue.so: PROBES_FLAGS := -fprofile-instr-generate

.build/coverage/allocation: $(addprefix .build/c/objects/,allocation.o allocator.o) $(C_SUPPORT_OBJECTS) \
  .build/coverage/watched.o
	@$(C_TEST_CC) -fprofile-instr-generate $^ $(C_LINK_STATIC) -o $@
