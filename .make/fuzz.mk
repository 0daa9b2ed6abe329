# libFuzzer with ASan, on the Embedded build with its assertions on.
#   make fuzz DURATION=600 TARGETS="rules stream"    seconds for each target; the corpora are kept
#   make test-fuzz                                   a short seeded run from the seeds alone

FUZZERS := document repair rules stream pattern zone infer
TARGETS ?= $(FUZZERS)
DURATION ?= 60

SWIFT_FLAGS_fuzz := -sanitize=fuzzer,address -assert-config Debug -gline-tables-only

.PHONY: fuzz test-fuzz fuzz-programs
fuzz: fuzz-programs
	@sh Tests/Fuzz/run.sh .build/fuzz/corpora "$(TARGETS)" -max_total_time=$(DURATION)

test-fuzz: fuzz-programs
	@rm -rf .build/fuzz/fresh
	@sh Tests/Fuzz/run.sh .build/fuzz/fresh "$(TARGETS)" -seed=1 -runs=8000 -max_total_time=30

fuzz-programs: $(addprefix .build/fuzz/,$(TARGETS)) .build/fuzz/seeds
	@:

# Only the library is instrumented for coverage, so the search is not led astray by the checks.
FUZZ_SUPPORT := $(addprefix .build/c/objects/,text.o job.o view.o oracle.o rules.o properties.o)
$(addprefix .build/fuzz/,$(FUZZERS)): .build/fuzz/%: .build/fuzz/objects/%.o .build/fuzz/objects/fuzz.o \
  $(FUZZ_SUPPORT) .build/fuzz/plainvalue.o
	@$(C_TEST_CC) -fsanitize=fuzzer,address $^ $(C_LINK_STATIC) -o $@

.PRECIOUS: .build/fuzz/objects/%.o
.build/fuzz/objects/%.o: Tests/Fuzz/%.c Tests/Fuzz/fuzz.h $(C_TEST_HEADERS) | c-packages
	@mkdir -p $(@D)
	@$(C_TEST_CC) -c $< -o $@

# The seeds' writer never calls the library, so the linker may drop the code that would.
.build/fuzz/seeds: Tests/Fuzz/seeds.c $(C_SUPPORT) $(C_TEST_HEADERS) Tests/C/Support/vocabulary.json \
  $(wildcard Tests/Cases/*.jsonl Tests/Released/v*/*/*) | c-packages
	@rm -rf $@ && mkdir -p $(@D)
	@$(C_TEST_CC) -ffunction-sections $< $(C_SUPPORT) $(C_LINK_STATIC) -o $(@D)/write-seeds
	@$(@D)/write-seeds $@
