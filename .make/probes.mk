# The library's own object code, linked once more with the probes in sight. They let a test send a
# document to the tape, and tell which way one took.

PROBES := .build/probes/libplainvalue.so
$(PROBES): .build/lib/plainvalue.o
$(PROBES) .build/coverage/libplainvalue.so:
	@mkdir -p $(@D)
	@sed 's/plainvalue_\*;/& pv_probe_*;/' Sources/PlainValueABI/exports.map > $(@D)/exports.map
	@$(subst Sources/PlainValueABI,$(@D),$(LINK_SHARED)) $(PROBES_FLAGS) $< -lm -o $@
	@ln -sf libplainvalue.so $(@D)/$(SONAME)

test-c test-c-slow test-valgrind test-python-properties test-python-slow: $(PROBES)
