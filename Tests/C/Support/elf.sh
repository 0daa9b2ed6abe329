# Tests of the shared library at $library, which may be built for any processor.
imports() { llvm-nm -D --undefined-only "$library" | awk '{print $2}'; }
exports() { llvm-nm -D --defined-only "$library" | awk '{print $3}' | sort; }
dynamic() { readelf -d "$library" | sed -n "s/.*($1).*\[\(.*\)\]/\1/p"; }

it_needs_nothing_newer_than_glibc_2_28() {
  newest=$( (imports | sed -n 's/.*@GLIBC_//p'; echo 2.28) | sort -V | tail -n 1)
  [ "$newest" = 2.28 ] || { imports | grep "$newest"; false; }
}

it_exports_what_the_header_declares_and_no_more() {
  exports | is_the_api
}

it_is_under_1250_kb_stripped() {
  llvm-objcopy --strip-all "$library" "$work/stripped" && [ "$(wc -c < "$work/stripped")" -lt 1250000 ]
}

its_stack_is_not_executable() { readelf -lW "$library" | grep GNU_STACK | grep -q 'RW '; }
