# `make demo` shows the main job. `make test` is the everyday suite, `make test-all` adds the slow
# checks, and `make lint` checks the source. Each part of the project keeps its own targets in .make/.

PREFIX ?= /usr/local
PYTHON ?= python3
DIST ?= dist
export PLAINVALUE_DATA ?= $(abspath ../shared/data)

# The checks run side by side, and each shows its output when it ends. `make -j1` overrides this.
ifneq ($(filter test test-% lint,$(MAKECMDGOALS)),)
ifeq ($(filter clean,$(MAKECMDGOALS)),)
MAKEFLAGS += --jobs=$(shell getconf _NPROCESSORS_ONLN) --output-sync=target
endif
endif

VERSION := $(shell sed -n 's/^.define PLAINVALUE_VERSION "\(.*\)"/\1/p' include/plainvalue.h)
SONAME := libplainvalue.so.1
LIB := .build/lib/libplainvalue.so
FUNCTION_NAME := s/^[a-z][^(]*[ *]\(plainvalue_[a-z0-9_]*\)(.*/\1/p
API := $(sort $(shell sed -n '$(FUNCTION_NAME)' include/plainvalue.h))

VENV := .build/venv
VENV_READY := $(VENV)/.ready
# The slow checks' tools have an environment of their own, so installing them disturbs no running test.
VENV_ALL := .build/venv-all

# `make lib`, `make install` and `make wheel` build for this machine, or for a TARGET of .make/ports.mk.
# It is read from the command line alone, since other tools set it in the environment.
TARGET :=
BUILT := .build/$(or $(TARGET),lib)

SWIFT_SOURCES := $(sort $(shell find Sources/PlainValueCore Sources/PlainValueABI -name '*.swift'))
LIB_INPUTS := $(SWIFT_SOURCES) $(wildcard Sources/C*/*) Sources/PlainValueABI/exports.map include/plainvalue.h

# The loops that matter work on blocks already. To widen and unroll the others adds 30 KB and gains nothing.
SCALAR_LOOPS := -Xllvm -force-vector-width=1 -Xllvm -force-vector-interleave=1 -Xllvm -unroll-runtime=false
# Embedded Swift leaves out the Swift runtime, which is 6 MB and puts signal handlers in the host.
EMBEDDED := swiftc -O -wmo -swift-version 6 -parse-as-library -enable-experimental-feature Embedded \
  -module-name PlainValue -package-name plainvalue $(addprefix -I ,$(wildcard Sources/C*)) \
  -Xfrontend -function-sections $(SCALAR_LOOPS)
SHARED_FLAGS := -shared -Wl,--gc-sections,--as-needed,-z,relro,-z,now,-z,noexecstack \
  -Wl,-soname,$(SONAME),--version-script=Sources/PlainValueABI/exports.map
LINK_SHARED := clang -fuse-ld=lld $(SHARED_FLAGS)

.PHONY: lib quick test test-all lint format clean
lib: $(BUILT)/libplainvalue.so

# Unoptimized and incremental, for editing: PLAINVALUE_LIBRARY=.build/debug/libplainvalue.so tests it.
quick:
	@swift build --product plainvalue -debug-info-format none --disable-index-store

# The tests start Python hundreds of times, so it keeps its bytecode, whatever the environment says.
test test-%: export PYTHONDONTWRITEBYTECODE :=
test test-%: export PYTHONPYCACHEPREFIX := $(abspath .build/pycache)

# The longest jobs come first, so that no core is idle at the end.
test: $(LIB) test-swift test-python-package test-c test-pages test-unicode
test-all: test test-fuzz test-python-slow test-python-properties test-package
lint: lint-swift lint-layers lint-c lint-python
format: format-swift format-python

# .build/<variant>/plainvalue.o is the whole library, compiled with SWIFT_FLAGS_<variant>. That takes
# minutes, so a new check should link a variant that exists.
# swiftc leaves the file alone when its code has not changed, hence the `touch`.
PIC := -Xcc -fPIC
.PRECIOUS: .build/%/plainvalue.o
.build/%/plainvalue.o: $(LIB_INPUTS)
	@mkdir -p $(@D)
	@echo "compiling $@"
	@$(EMBEDDED) $(PIC) $(SWIFT_FLAGS_$*) -c $(SWIFT_SOURCES) -o $@
	@touch $@

.build/%/libplainvalue.so: .build/%/plainvalue.o
	@$(LINK_SHARED) -Wl,--no-undefined $< -lm -o $@
	@ln -sf libplainvalue.so $(@D)/$(SONAME)

clean:
	rm -rf .build dist

include $(sort $(wildcard .make/*.mk))
