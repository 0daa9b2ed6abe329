# `make demo` shows the main job, `make test` and `make lint` check everything.
# Each part of the project keeps its own targets in .make/.

PREFIX ?= /usr/local
PYTHON ?= python3
export PLAINVALUE_DATA ?= $(abspath ../shared/data)

VERSION := $(shell sed -n 's/^.define PLAINVALUE_VERSION "\(.*\)"/\1/p' include/plainvalue.h)
SONAME := libplainvalue.so.1
LIB := .build/lib/libplainvalue.so

SWIFT_SOURCES := $(sort $(shell find Sources/PlainValueCore Sources/PlainValueABI -name '*.swift'))
LIB_INPUTS := $(SWIFT_SOURCES) $(wildcard Sources/C*/*) Sources/PlainValueABI/exports.map include/plainvalue.h

# Embedded Swift leaves out the Swift runtime, which is 6 MB and puts signal handlers in the host.
EMBEDDED := swiftc -O -wmo -swift-version 6 -parse-as-library -enable-experimental-feature Embedded \
  -module-name PlainValue -package-name plainvalue -I Sources/CLibc -I Sources/CPlainValue \
  -Xfrontend -function-sections -Xcc -fPIC
LINK_SHARED := clang -shared -fuse-ld=lld -Wl,--gc-sections,--as-needed,-z,relro,-z,now,-z,noexecstack \
  -Wl,-soname,$(SONAME),--version-script=Sources/PlainValueABI/exports.map

.PHONY: lib test lint format install clean
lib: $(LIB)

# Unoptimized and incremental, for editing: PLAINVALUE_LIBRARY=.build/debug/libplainvalue.so tests it.
.PHONY: quick
quick:
	@swift build --product plainvalue -debug-info-format none --disable-index-store

test: test-swift test-c test-python test-unicode test-package
lint: lint-swift lint-c lint-python
format: format-swift format-python

# .build/<variant>/plainvalue.o is the whole library, compiled with SWIFT_FLAGS_<variant>.
# swiftc leaves the file alone when its code has not changed, hence the `touch`.
SWIFT_FLAGS_portable := -D PLAINVALUE_PORTABLE
.PRECIOUS: .build/%/plainvalue.o
.build/%/plainvalue.o: $(LIB_INPUTS)
	@mkdir -p $(@D)
	@echo "compiling $@"
	@$(EMBEDDED) $(SWIFT_FLAGS_$*) -c $(SWIFT_SOURCES) -o $@
	@touch $@

.build/%/libplainvalue.so: .build/%/plainvalue.o
	@$(LINK_SHARED) -Wl,--no-undefined $< -lm -o $@
	@ln -sf libplainvalue.so $(@D)/$(SONAME)

install: $(LIB)
	install -d "$(DESTDIR)$(PREFIX)/include" "$(DESTDIR)$(PREFIX)/lib/pkgconfig"
	install -m 644 include/plainvalue.h "$(DESTDIR)$(PREFIX)/include/"
	install -m 755 $(LIB) "$(DESTDIR)$(PREFIX)/lib/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(PREFIX)/lib/libplainvalue.so"
	printf '%s\n' 'prefix=$(PREFIX)' '' 'Name: plainvalue' 'Description: Messy JSON in, clean JSON out' \
	  'Version: $(VERSION)' 'Cflags: -I$${prefix}/include' 'Libs: -L$${prefix}/lib -lplainvalue' \
	  > "$(DESTDIR)$(PREFIX)/lib/pkgconfig/plainvalue.pc"

clean:
	rm -rf .build dist

include $(sort $(wildcard .make/*.mk))
