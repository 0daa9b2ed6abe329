# The C tests. Each file in Tests/C is one program; Tests/C/run.sh says how they are run.

C_WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Werror
C_TEST_FLAGS := -std=c11 -D_GNU_SOURCE -Iinclude -ITests/C/Support
# valgrind cannot read the DWARF 5 that clang writes.
C_TEST_CC := clang $(C_TEST_FLAGS) $(C_WARNINGS) -O1 -gdwarf-4 -pthread
C_TEST_HEADERS := $(wildcard Tests/C/Support/*.h) include/plainvalue.h
C_SUPPORT := $(addprefix Tests/C/Support/,text.c job.c view.c oracle.c examples.c documents.c rules.c properties.c)
C_SUPPORT_OBJECTS := $(patsubst Tests/C/Support/%.c,.build/c/objects/%.o,$(C_SUPPORT) Tests/C/Support/runner.c)
C_LINKED_TESTS := $(addprefix .build/c/,cases crosscheck generated handles values batches edges host compatibility)
C_WATCHED_TESTS := allocation memory
C_LOCALES := .build/c/locales/tr_TR.ISO-8859-9 .build/c/locales/de_DE.UTF-8

C_RUN := LD_LIBRARY_PATH=.build/probes sh Tests/C/run.sh
# These run each example again for every one of its allocations, or of its bytes.
C_SLOW_PROGRAMS := $(addprefix .build/c/,allocation edges)
C_PROGRAMS := $(filter-out $(C_SLOW_PROGRAMS),$(C_LINKED_TESTS) $(addprefix .build/c/,$(C_WATCHED_TESTS) loading))
C_VALGRIND_TESTS := $(addprefix .build/c/,crosscheck cases handles batches)
C_TSAN_TESTS := $(addprefix .build/tsan/,threads cases crosscheck edges)

.PHONY: test-c test-c-slow test-valgrind test-tsan lint-c c-packages
# Any edit can make a frame grow, so the tests of the stack run every day.
test-c: $(LIB) $(C_PROGRAMS) .build/c/edges $(C_LOCALES)
	@$(C_RUN) c $(C_PROGRAMS) '.build/c/edges stack' 'sh Tests/C/library.sh' 'sh Tests/C/recipes.sh'

test-all: test-c-slow test-tsan test-valgrind
test-c-slow: $(LIB) $(C_SLOW_PROGRAMS)
	@$(C_RUN) c-slow $(C_SLOW_PROGRAMS)

test-valgrind: $(LIB) $(C_VALGRIND_TESTS)
	@sh .make/packages.sh valgrind:valgrind
	@$(C_RUN) valgrind $(C_VALGRIND_TESTS:%='valgrind -q --error-exitcode=9 --leak-check=full \
	  --suppressions=Tests/C/valgrind.supp %')

test-tsan: $(C_TSAN_TESTS)
	@$(C_RUN) tsan $^

vpath %.c Tests/C Tests/C/Support Tests/Released
.PRECIOUS: .build/c/objects/%.o .build/%/watched.o
.build/c/objects/%.o: %.c $(C_TEST_HEADERS) | c-packages
	@mkdir -p $(@D)
	@$(C_TEST_CC) -c $< -o $@

# They have no search path, so LD_LIBRARY_PATH chooses the build of the library to test.
$(C_LINKED_TESTS): .build/c/%: .build/c/objects/%.o $(C_SUPPORT_OBJECTS) | $(LIB)
	@$(C_TEST_CC) $^ -L.build/lib -lplainvalue -ljansson -o $@

.build/c/loading: $(addprefix .build/c/objects/,loading.o text.o runner.o)
	@$(C_TEST_CC) $^ -ldl -o $@

# The library's own object code, calling Tests/C/Support/allocator.c in place of libc's allocator.
.build/%/watched.o: .build/%/plainvalue.o
	@objcopy $(foreach name,malloc calloc realloc free,--redefine-sym $(name)=watched_$(name)) $< $@

C_LINK_STATIC := -fuse-ld=lld -Wl,--gc-sections -ljansson -lm
$(addprefix .build/c/,$(C_WATCHED_TESTS)): .build/c/%: .build/c/objects/%.o .build/c/objects/allocator.o \
  $(C_SUPPORT_OBJECTS) .build/lib/watched.o
	@$(C_TEST_CC) $^ $(C_LINK_STATIC) -o $@

# This variant also has the portable scanner, which saves compiling the library once more.
# The toolchain's TSan runtime is built to watch libdispatch, and does not link without it.
SWIFT_FLAGS_tsan := -sanitize=thread -D PLAINVALUE_PORTABLE
TSAN_FLAGS_threads := -Wl,--wrap=__tsan_external_write
SWIFT_RESOURCES = $(shell swiftc -print-target-info | sed -n 's/.*"runtimeResourcePath": "\(.*\)".*/\1/p')
$(C_TSAN_TESTS): .build/tsan/%: .build/c/objects/%.o $(C_SUPPORT_OBJECTS) .build/tsan/plainvalue.o
	@$(C_TEST_CC) -fsanitize=thread $^ $(C_LINK_STATIC) -rdynamic $(TSAN_FLAGS_$*) \
	  $(foreach folder,$(SWIFT_RESOURCES)/linux,-L$(folder) -Wl,-rpath,$(folder)) -ldispatch -lBlocksRuntime -o $@

.build/c/locales/%: | c-packages
	@mkdir -p $(@D)
	@localedef -i $(basename $*) -f $(subst .,,$(suffix $*)) $@

# The benchmarks' C and C++ needs their peers' headers, and is checked where it is built, as is the C
# that is compiled for WebAssembly or against SQLite.
C_FILES = $(shell find include Sources Tests bindings docs -name '*.[ch]' -not -path '*/.build/*' \
  -not -path 'bindings/js/*' -not -path 'bindings/sqlite/*')
lint-c: c-packages
	@clang $(C_TEST_FLAGS) $(C_WARNINGS) -Wstrict-prototypes -fsyntax-only $(filter %.c,$(C_FILES))
	@for header in $(filter %.h,$(C_FILES)); do \
	  echo 'typedef int unit;' | clang $(C_TEST_FLAGS) $(C_WARNINGS) -fsyntax-only -include $$header -x c - || exit; done
	@clang++ -std=c++11 $(C_WARNINGS) -Iinclude -fsyntax-only -x c++ Tests/C/user.c
