#!/bin/sh
# The library that SwiftPM builds. Run from the project's root.
. Tests/C/Support/check.sh
. Tests/C/Support/elf.sh
library=.build/swiftpm/release/libplainvalue.so

# The names of Swift's own symbols start with `$s`, and those of the linker's with `_`.
its_c_functions_are_those_of_the_header() { exports | grep '^[a-z]' | is_the_api; }

the_python_package_runs_on_it() {
  prints_the_result env PYTHONPATH=bindings/python PLAINVALUE_LIBRARY=$library python3 -c \
    'import plainvalue; print(plainvalue.normalize("{\"User_ID\": 9007199254740993}", keys="camel").decode())'
}

# Apple's linker would refuse our flags, and SwiftPM refuses to depend on a package that has any.
the_manifest_has_no_flags() { grep -E 'unsafeFlags|linkerSettings' Package.swift | none; }

run_tests its_c_functions_are_those_of_the_header the_python_package_runs_on_it the_manifest_has_no_flags
