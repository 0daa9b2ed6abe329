#!/bin/sh
# The built library as a file, and as an installed package. Run from the project's root.
library=.build/lib/libplainvalue.so
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

imports() { nm -D --undefined-only "$library" | awk '{print $2}'; }
exports() { nm -D --defined-only "$library" | awk '{print $3}' | sort; }
dynamic() { readelf -d "$library" | sed -n "s/.*($1).*\[\(.*\)\]/\1/p"; }
# Passes if its input is empty, and shows it otherwise.
none() { ! grep .; }

it_needs_only_libc_and_libm() {
  dynamic NEEDED | grep -q '^libc\.so' && dynamic NEEDED | grep -v '^lib[cm]\.so\.6$' | none
}

it_needs_nothing_newer_than_glibc_2_28() {
  newest=$( (imports | sed -n 's/.*@GLIBC_//p'; echo 2.28) | sort -V | tail -n 1)
  [ "$newest" = 2.28 ] || { imports | grep "$newest"; false; }
}

it_exports_what_the_header_declares_and_no_more() {
  clang -E -P include/plainvalue.h | grep -o 'plainvalue_[a-z_]*(' | tr -d '(' | sort > "$work/declared"
  exports | diff "$work/declared" -
}

it_exports_every_symbol_of_version_1() {
  exports > "$work/exported"
  sort Tests/Compatibility/symbols.txt | comm -23 - "$work/exported" | none
}

it_has_a_soname_and_no_search_path() {
  [ "$(dynamic SONAME)" = libplainvalue.so.1 ] && [ -e .build/lib/libplainvalue.so.1 ] && dynamic 'R.*PATH' | none
}

it_is_under_1_mb_stripped() {
  strip -o "$work/stripped" "$library" && [ "$(wc -c < "$work/stripped")" -lt 1000000 ]
}

its_stack_is_not_executable() { readelf -lW "$library" | grep GNU_STACK | grep -q 'RW '; }

# The linker keeps only what an exported function can reach, so what is absent has no path to it.
it_has_no_path_to_swifts_aborting_allocator() {
  nm "$library" > "$work/symbols" && grep -q ' realloc' "$work/symbols" &&
    grep -E 'posix_memalign|aligned_alloc|swift_(allocObject|allocBox|slowAlloc|coroFrameAlloc)' "$work/symbols" | none
}

# Nothing here prints, exits, starts a thread, handles a signal, or heeds the locale or TZ.
it_imports_only_harmless_functions() {
  imports | sed 's/@.*//' | grep -v -x -F -f Tests/C/imports.txt | none
}

# $1 is the folder with the library; the rest is the compiler's command line.
builds_and_runs() {
  folder=$1
  shift
  "$@" -Wall -Wextra -Wpedantic -Werror -o "$work/user" &&
    [ "$(LD_LIBRARY_PATH=$folder "$work/user")" = '{"userId":9007199254740993}' ]
}

the_header_is_c99() {
  builds_and_runs .build/lib cc -std=c99 -Wstrict-prototypes -Iinclude Tests/C/user.c -L.build/lib -lplainvalue
}

the_header_is_cxx() {
  builds_and_runs .build/lib clang++ -std=c++11 -Wold-style-cast -Iinclude -x c++ Tests/C/user.c -L.build/lib -lplainvalue
}

a_program_builds_against_make_install_with_pkg_config() {
  export PKG_CONFIG_LIBDIR="$work/prefix/lib/pkgconfig"
  make -s install PREFIX="$work/prefix" &&
    grep -q "PLAINVALUE_VERSION \"$(pkg-config --modversion plainvalue)\"" include/plainvalue.h &&
    builds_and_runs "$work/prefix/lib" cc Tests/C/user.c $(pkg-config --cflags --libs plainvalue)
}

destdir_stages_the_files_and_stays_out_of_them() {
  prefix=$work/final
  export PKG_CONFIG_LIBDIR="$work/stage$prefix/lib/pkgconfig"
  make -s install DESTDIR="$work/stage" PREFIX="$prefix" && [ ! -e "$prefix" ] &&
    [ "$(pkg-config --variable=prefix plainvalue)" = "$prefix" ] &&
    builds_and_runs "$work/stage$prefix/lib" cc Tests/C/user.c \
      $(PKG_CONFIG_SYSROOT_DIR="$work/stage" pkg-config --cflags --libs plainvalue)
}

status=0
for test in it_needs_only_libc_and_libm it_needs_nothing_newer_than_glibc_2_28 \
  it_exports_what_the_header_declares_and_no_more it_exports_every_symbol_of_version_1 \
  it_has_a_soname_and_no_search_path it_is_under_1_mb_stripped its_stack_is_not_executable \
  it_has_no_path_to_swifts_aborting_allocator it_imports_only_harmless_functions the_header_is_c99 the_header_is_cxx \
  a_program_builds_against_make_install_with_pkg_config destdir_stages_the_files_and_stays_out_of_them; do
  if ($test); then echo "ok   $test"; else echo "FAIL $test" && status=1; fi
done
exit $status
