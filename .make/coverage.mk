# Line coverage of the core, from the C, Python and Swift tests together.
#   make coverage SUITES="c python"    leaves a suite out; .build/coverage/missed.txt lists the lines not run

SUITES ?= c python swift
SWIFT_FLAGS_coverage := -profile-generate -profile-coverage-mapping

.PHONY: coverage
coverage: .build/coverage/libplainvalue.so .build/coverage/allocation $(C_LINKED_TESTS) .build/venv/.ready
	@sh Tests/C/coverage.sh "$(SWIFT_RESOURCES)/../../bin" $(SUITES)

.build/coverage/libplainvalue.so: .build/coverage/plainvalue.o
	@$(LINK_SHARED) -fprofile-instr-generate $< -lm -o $@
	@ln -sf libplainvalue.so $(@D)/$(SONAME)

.build/coverage/allocation: $(addprefix .build/c/objects/,allocation.o allocator.o) $(C_SUPPORT_OBJECTS) \
  .build/coverage/watched.o
	@$(C_TEST_CC) -fprofile-instr-generate $^ $(C_LINK_STATIC) -o $@
