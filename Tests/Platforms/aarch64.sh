#!/bin/sh
# The aarch64 libraries as files, and in a program under QEMU. Run from the project's root.
. Tests/C/Support/check.sh
. Tests/C/Support/elf.sh
library=.build/aarch64-linux-gnu/libplainvalue.so

# On Arm the stack protector's guard lives in the loader.
it_needs_only_glibc() {
  dynamic NEEDED | grep -q '^libc\.so' && dynamic NEEDED | grep -v -E '^(lib[cm]\.so\.6|ld-linux-aarch64)' | none
}

# Adding neighbouring bytes is how the NEON scanner, and it alone, gathers its bits.
its_scanner_uses_neon() { [ "$(llvm-objdump -d "$library" | grep -c 'addp.*\.16b')" -gt 100 ]; }

a_program_runs_on_either_library_from_make_install() {
  make -s install TARGET=aarch64-linux-gnu PREFIX="$work" || return
  for linking in "-Wl,-rpath,$work/lib" -static; do
    clang --target=aarch64-linux-gnu -fuse-ld=lld -I"$work/include" Tests/C/user.c -L"$work/lib" -lplainvalue -lm \
      "$linking" -o "$work/user" && prints_the_result qemu-aarch64 -L /usr/aarch64-linux-gnu "$work/user" || return
  done
}

run_tests it_needs_only_glibc it_needs_nothing_newer_than_glibc_2_28 it_is_under_1250_kb_stripped \
  it_exports_what_the_header_declares_and_no_more its_stack_is_not_executable its_scanner_uses_neon \
  a_program_runs_on_either_library_from_make_install
