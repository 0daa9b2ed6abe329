# Builds for other machines, and by SwiftPM. WebAssembly is in js.mk.
#   make lib TARGET=aarch64-linux-gnu     also `make install` and `make wheel`
#   make lib TARGET=x86_64-linux-musl

ARM := .build/aarch64-linux-gnu
MUSL := .build/x86_64-linux-musl
ifneq ($(filter-out .build/lib $(ARM) $(MUSL),$(BUILT)),)
$(error TARGET must be $(notdir $(ARM)) or $(notdir $(MUSL)), or be left out for this machine)
endif

.PHONY: test-ports test-aarch64 test-swiftpm arm-packages musl-packages swiftpm-release
arm-packages:
	@sh .make/packages.sh /usr/aarch64-linux-gnu/include/stdio.h:libc6-dev-arm64-cross \
	  /usr/lib/gcc-cross/aarch64-linux-gnu/12/libgcc.a:libgcc-12-dev-arm64-cross

musl-packages:
	@sh .make/packages.sh musl-gcc:musl-tools

# Embedded Swift has no Linux triple for Arm, so this is the bare one with Linux's C headers.
SWIFT_FLAGS_aarch64-linux-gnu := -target aarch64-none-none-elf \
  $(addprefix -Xcc ,-D__linux__ -isystem /usr/aarch64-linux-gnu/include)
ARM_CC := clang --target=aarch64-linux-gnu -fuse-ld=lld
$(ARM)/plainvalue.o: | arm-packages
$(ARM)/libplainvalue.so: LINK_SHARED := $(ARM_CC) $(SHARED_FLAGS)

# The object code asks for nothing that glibc has and musl lacks, so only the link differs.
$(MUSL)/plainvalue.o: .build/lib/plainvalue.o | musl-packages
	@mkdir -p $(@D)
	@cp $< $@
$(MUSL)/libplainvalue.so: LINK_SHARED := musl-gcc $(SHARED_FLAGS)

test-all: test-ports test-aarch64 test-swiftpm

# Debian has no jansson for these targets. Tests/Platforms/transcript.c stands in for the C tests that need it.
PORT_C_FLAGS := $(C_TEST_FLAGS) $(C_WARNINGS) -O1
.build/lib/transcript: Tests/Platforms/transcript.c $(LIB)
	@clang $(PORT_C_FLAGS) $< -L$(@D) -lplainvalue -Wl,-rpath,'$$ORIGIN' -o $@
$(ARM)/transcript: Tests/Platforms/transcript.c $(ARM)/libplainvalue.so
	@$(ARM_CC) $(PORT_C_FLAGS) $< -L$(@D) -lplainvalue -Wl,-rpath,'$$ORIGIN' -o $@
$(MUSL)/transcript: Tests/Platforms/transcript.c $(MUSL)/libplainvalue.so
	@musl-gcc $(PORT_C_FLAGS) $< -L$(@D) -lplainvalue -Wl,-rpath,'$$ORIGIN' -o $@
$(MUSL)/static-transcript: Tests/Platforms/transcript.c $(MUSL)/libplainvalue.a
	@musl-gcc $(PORT_C_FLAGS) -static $^ -o $@

test-ports: $(addsuffix /transcript,.build/lib $(ARM) $(MUSL)) $(MUSL)/static-transcript $(JS_PACKAGE) \
  $(VENV_ALL)/.ready
	@sh .make/packages.sh qemu-aarch64:qemu-user
	$(call PYTEST,$(VENV_ALL)) Tests/Platforms --ignore Tests/Platforms/test_playground.py

$(ARM)/loading: Tests/C/loading.c Tests/C/Support/text.c Tests/C/Support/runner.c $(C_TEST_HEADERS) | arm-packages
	@mkdir -p $(@D)
	@$(ARM_CC) $(PORT_C_FLAGS) $(filter %.c,$^) -o $@

QEMU := qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=$(ARM)
test-aarch64: $(ARM)/libplainvalue.so $(ARM)/libplainvalue.a $(ARM)/loading
	@sh .make/packages.sh qemu-aarch64:qemu-user
	@sh Tests/C/run.sh aarch64 '$(QEMU) $(ARM)/loading' 'sh Tests/Platforms/aarch64.sh'

# It has a folder of its own, since SwiftPM locks the one that `swift test` is using.
SWIFTPM := .build/swiftpm/release
swiftpm-release:
	@swift build -c release --product plainvalue --scratch-path .build/swiftpm -debug-info-format none --quiet

test-swiftpm: swiftpm-release .build/c/objects/cases.o $(C_SUPPORT_OBJECTS)
	@$(C_TEST_CC) $(filter %.o,$^) -L$(SWIFTPM) -lplainvalue -Wl,-rpath,$(abspath $(SWIFTPM)) -ljansson \
	  -o $(SWIFTPM)/cases
	@LD_LIBRARY_PATH= sh Tests/C/run.sh swiftpm $(SWIFTPM)/cases 'sh Tests/Platforms/swiftpm.sh'
