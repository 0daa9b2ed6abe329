#!/bin/sh
# coverage.sh LLVM-TOOLS-FOLDER SUITE…
# Runs the suites on instrumented builds. The Swift tests use another build than the C and Python tests,
# so the results are merged by line.
tools=$1
shift
home=$PWD/.build/coverage
rm -rf "$home/profiles" "$home/python" "$home"/*.lcov
mkdir -p "$home/profiles"
status=0

# suite NAME COMMAND…
suite() {
  log=$home/$1.log
  shift
  "$@" > "$log" 2>&1 || { echo "coverage: tests failed; see $log"; status=1; }
}

# export_lines NAME BINARY PROFILE…
export_lines() {
  name=$1
  binary=$2
  shift 2
  "$tools/llvm-profdata" merge -sparse -o "$home/$name.profdata" "$@" &&
    "$tools/llvm-cov" export -format=lcov -instr-profile "$home/$name.profdata" "$binary" > "$home/$name.lcov" || exit
}

run_c() {
  export LLVM_PROFILE_FILE="$home/profiles/c-%m.profraw" LD_LIBRARY_PATH="$home" LOCPATH=.build/c/locales
  for program in cases crosscheck generated handles values batches edges; do suite $program .build/c/$program; done
  suite allocation "$home/allocation"
  export_lines c "$home/libplainvalue.so" "$home"/profiles/c-*
}

# A copy of the package, with the instrumented library bundled, comes first on the path. That library also exports the probes.
run_python() {
  mkdir "$home/python" && cp -R bindings/python/plainvalue "$home/python/" &&
    cp "$home/libplainvalue.so" "$home/python/plainvalue/" || exit
  export LLVM_PROFILE_FILE="$home/profiles/python-%m.profraw" PYTHONPATH="$home/python"
  suite python .build/venv/bin/pytest -q -m "not slow" -k "not test_exported_symbols" Tests/Python
  export_lines python "$home/libplainvalue.so" "$home"/profiles/python-*
}

run_swift() {
  suite swift swift test --enable-code-coverage --scratch-path "$home/swift"
  export_lines swift "$home"/swift/debug/*.xctest "$home"/swift/debug/codecov/*.profraw
}

for name in "$@"; do (status=0 && "run_$name" && exit $status) || status=1; done

cat "$home"/*.lcov | awk -F '[:,]' '
  /^SF:/ { file = sub(/.*\/Sources\/PlainValueCore\//, "") ? $0 : "" }
  /^DA:/ && file != "" { ran[file " " $2] += ($3 > 0) }
  END { for (line in ran) print line, ran[line] }' | sort -k 1,1 -k 2,2n > "$home/lines.txt"
awk '$3 == 0 { print "Sources/PlainValueCore/" $1 ":" $2 }' "$home/lines.txt" > "$home/missed.txt"
awk '
  function row(name, ran, all) { printf "%-40s %5d /%5d %6.1f%%\n", name, ran, all, 100 * ran / all }
  $1 != file { if (NR > 1) row(file, ran, all); file = $1; ran = all = 0 }
  { all++; ran += ($3 > 0); total += ($3 > 0) }
  END {
    if (NR == 0) exit 1
    row(file, ran, all); row("total (at least 95% is required)", total, NR); exit total * 100 < NR * 95
  }' "$home/lines.txt" && exit $status
