#!/bin/sh
# What `make install` leaves, used as a C, C++ or Swift project would use it. Run from the project's root.
. Tests/C/Support/check.sh
unset LD_LIBRARY_PATH
prefix=$work/prefix
make -s install PREFIX="$prefix" || exit
export PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig"
version=$(pkg-config --modversion plainvalue)

needs_the_shared_library() { readelf -d "$1" | grep -q 'NEEDED.*libplainvalue\.so\.1'; }

a_program_builds_with_pkg_config() {
  grep -q "PLAINVALUE_VERSION \"$version\"" include/plainvalue.h &&
    builds_and_runs "$prefix/lib" cc Tests/C/user.c $(pkg-config --cflags --libs plainvalue)
}

pkg_config_names_the_folders() {
  [ -e "$(pkg-config --variable=libdir plainvalue)/libplainvalue.so" ] &&
    [ -e "$(pkg-config --variable=includedir plainvalue)/plainvalue.h" ]
}

a_static_program_builds_with_pkg_config() {
  builds_and_runs '' cc -static Tests/C/user.c $(pkg-config --static --cflags --libs plainvalue)
}

destdir_stages_the_files_and_stays_out_of_them() {
  final=$work/final
  export PKG_CONFIG_LIBDIR="$work/stage$final/lib/pkgconfig"
  make -s install DESTDIR="$work/stage" PREFIX="$final" && [ ! -e "$final" ] &&
    [ "$(pkg-config --variable=prefix plainvalue)" = "$final" ] &&
    grep -r -l "$work/stage" "$work/stage" | none &&
    builds_and_runs "$work/stage$final/lib" cc Tests/C/user.c \
      $(PKG_CONFIG_SYSROOT_DIR="$work/stage" pkg-config --cflags --libs plainvalue)
}

the_archive_shows_only_the_api() {
  nm --extern-only --defined-only "$prefix/lib/libplainvalue.a" | awk 'NF == 3 {print $3}' | is_the_api
}

# `__udivti3` divides, and every compiler links it from its own runtime.
the_archive_imports_only_harmless_functions() {
  nm --undefined-only "$prefix/lib/libplainvalue.a" | awk 'NF == 2 {print $2}' |
    grep -v -x -F -e __udivti3 -f Tests/C/imports.txt | none
}

the_archive_goes_into_another_shared_library() {
  cc -shared -Wl,--no-undefined,--whole-archive "$prefix/lib/libplainvalue.a" -Wl,--no-whole-archive -lm \
    -o "$work/libouter.so" &&
    builds_and_runs "$work" cc -Iinclude Tests/C/user.c -L"$work" -louter
}

# Classes, arrays and strings need the real Swift runtime, which the archive must leave in place.
the_archive_works_inside_a_swift_program() {
  cat > "$work/main.swift" <<'SWIFT'
final class Cleaner {
  let pv = plainvalue_new()
  deinit { plainvalue_free(pv) }

  func clean(_ json: String, by rules: String) -> String {
    var out: UnsafePointer<CChar>?
    precondition(plainvalue_set_rules(pv, rules, rules.utf8.count) == PLAINVALUE_OK)
    precondition(plainvalue_normalize(pv, json, json.utf8.count, &out, nil) == PLAINVALUE_OK)
    return String(cString: out!)
  }
}
let results = (0..<100).map { _ in Cleaner().clean(#"{"User_ID": 9007199254740993}"#, by: #"{"keys":"camel"}"#) }
print(Set(results).joined())
SWIFT
  swiftc -import-objc-header "$prefix/include/plainvalue.h" "$work/main.swift" "$prefix/lib/libplainvalue.a" \
    -o "$work/swift-user" && prints_the_result "$work/swift-user"
}

# $1 is the version to ask for, and $2 a line to put before that.
configure_with_cmake() {
  rm -rf "$work/cmake" && mkdir "$work/cmake"
  cp Tests/C/user.c "$work/cmake/main.c"
  cp Tests/C/user.c "$work/cmake/main.cpp"
  {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(user C CXX)' "$2" "find_package(plainvalue $1 REQUIRED)"
    sed -n '/^```cmake/,/^```$/{/^```/!p}' docs/c-api.md
    printf '%s\n' 'add_executable(alone main.cpp)' 'target_link_libraries(alone PRIVATE plainvalue::static)'
  } > "$work/cmake/CMakeLists.txt"
  cmake -S "$work/cmake" -B "$work/cmake/build" -DCMAKE_PREFIX_PATH="$prefix" > "$work/cmake/log" 2>&1
}

cmake_links_either_library_from_a_tree_that_was_moved() {
  make -s install PREFIX="$work/before" && mv "$work/before" "$work/moved here"
  prefix="$work/moved here"
  { configure_with_cmake "$version EXACT" && cmake --build "$work/cmake/build" >> "$work/cmake/log" 2>&1; } ||
    { cat "$work/cmake/log"; return 1; }
  cd "$work/cmake/build" &&
    prints_the_result ./app && needs_the_shared_library app &&
    prints_the_result ./alone && ! needs_the_shared_library alone
}

cmake_takes_this_version_for_an_earlier_one_only() {
  configure_with_cmake 0.0.1 && ! configure_with_cmake 999 && ! configure_with_cmake "0.0.1...<$version"
}

cmake_refuses_a_32_bit_project() {
  ! configure_with_cmake "$version" 'set(CMAKE_SIZEOF_VOID_P 4)' && grep -q '(64-bit)' "$work/cmake/log"
}

run_tests a_program_builds_with_pkg_config pkg_config_names_the_folders a_static_program_builds_with_pkg_config \
  destdir_stages_the_files_and_stays_out_of_them the_archive_shows_only_the_api \
  the_archive_imports_only_harmless_functions the_archive_goes_into_another_shared_library \
  the_archive_works_inside_a_swift_program cmake_links_either_library_from_a_tree_that_was_moved \
  cmake_takes_this_version_for_an_earlier_one_only cmake_refuses_a_32_bit_project
