# `make install`: the header, both libraries, and the files by which pkg-config and CMake find them.

.PHONY: install test-install

# The object holds a small Swift runtime, whose `swift_retain` would displace that of a Swift program.
# So the archive has only the code that the API reaches, and every other symbol is made local.
.build/%/libplainvalue.a: .build/%/plainvalue.o
	@ld.lld --relocatable --gc-sections --force-group-allocation $(API:%=--undefined=%) $< -o $(@D)/sealed.o
	@llvm-objcopy $(API:%=--keep-global-symbol=%) $(@D)/sealed.o
	@llvm-objcopy --strip-unneeded --wildcard --remove-section='.swift*' $(@D)/sealed.o
	@rm -f $@ && llvm-ar rcs $@ $(@D)/sealed.o

STAGE = $(DESTDIR)$(PREFIX)
# $(call fill,template,folder)
fill = sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|; s|@SONAME@|$(SONAME)|' bindings/c/$(1).in \
  > "$(STAGE)/$(2)/$(1)" && chmod 644 "$(STAGE)/$(2)/$(1)"

install: $(BUILT)/libplainvalue.so $(BUILT)/libplainvalue.a
	install -d "$(STAGE)/include" "$(STAGE)/lib/pkgconfig" "$(STAGE)/lib/cmake/plainvalue"
	install -m 644 include/plainvalue.h "$(STAGE)/include/"
	install -m 755 $(BUILT)/libplainvalue.so "$(STAGE)/lib/$(SONAME)"
	ln -sf $(SONAME) "$(STAGE)/lib/libplainvalue.so"
	install -m 644 $(BUILT)/libplainvalue.a "$(STAGE)/lib/"
	@$(call fill,plainvalue.pc,lib/pkgconfig)
	@$(call fill,plainvalue-config.cmake,lib/cmake/plainvalue)
	@$(call fill,plainvalue-config-version.cmake,lib/cmake/plainvalue)

test-all: test-install
test-install: $(LIB) .build/lib/libplainvalue.a
	@sh .make/packages.sh pkg-config:pkg-config cmake:cmake cc:gcc c++:g++
	@sh Tests/C/run.sh install 'sh Tests/C/install.sh'
