#!/bin/sh
# The built library as a file, and its header. Run from the project's root.
. Tests/C/Support/check.sh
. Tests/C/Support/elf.sh
library=.build/lib/libplainvalue.so

it_needs_only_libc_and_libm() {
  dynamic NEEDED | grep -q '^libc\.so' && dynamic NEEDED | grep -v '^lib[cm]\.so\.6$' | none
}

it_exports_every_symbol_of_version_1() {
  exports > "$work/exported"
  sort Tests/Released/symbols.txt | comm -23 - "$work/exported" | none
}

it_has_a_soname_and_no_search_path() {
  [ "$(dynamic SONAME)" = libplainvalue.so.1 ] && [ -e .build/lib/libplainvalue.so.1 ] && dynamic 'R.*PATH' | none
}

# The linker keeps only what an exported function can reach, so what is absent has no path to it.
it_has_no_path_to_swifts_aborting_allocator() {
  nm "$library" > "$work/symbols" && grep -q ' realloc' "$work/symbols" &&
    grep -E 'posix_memalign|aligned_alloc|swift_(allocObject|allocBox|slowAlloc|coroFrameAlloc)' "$work/symbols" | none
}

# Nothing here prints, exits, starts a thread, handles a signal, or heeds the locale or TZ.
it_imports_only_harmless_functions() {
  imports | sed 's/@.*//' | grep -v -x -F -f Tests/C/imports.txt | none
}

the_header_is_c99() {
  builds_and_runs .build/lib cc -std=c99 -Wstrict-prototypes -Iinclude Tests/C/user.c -L.build/lib -lplainvalue
}

the_header_is_cxx() {
  builds_and_runs .build/lib clang++ -std=c++11 -Wold-style-cast -Iinclude -x c++ Tests/C/user.c -L.build/lib -lplainvalue
}

the_version_numbers_spell_the_version() {
  printf '%s\n' PLAINVALUE_VERSION_MAJOR PLAINVALUE_VERSION_MINOR PLAINVALUE_VERSION_PATCH PLAINVALUE_VERSION \
    '#if PLAINVALUE_VERSION_NUMBER >= 1000' comparable '#endif' |
    clang -E -P -imacros include/plainvalue.h - | xargs | grep -x '\([0-9]*\) \([0-9]*\) \([0-9]*\) \1.\2.\3 comparable' > /dev/null
}

run_tests it_needs_only_libc_and_libm it_needs_nothing_newer_than_glibc_2_28 \
  it_exports_what_the_header_declares_and_no_more it_exports_every_symbol_of_version_1 \
  it_has_a_soname_and_no_search_path it_is_under_1250_kb_stripped its_stack_is_not_executable \
  it_has_no_path_to_swifts_aborting_allocator it_imports_only_harmless_functions the_header_is_c99 \
  the_header_is_cxx the_version_numbers_spell_the_version
