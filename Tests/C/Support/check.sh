# What the tests that are shell scripts share. Each test is a function, and may write in $work.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Passes if its input is empty, and shows it otherwise.
none() { ! grep .; }

# Passes if its input lists the header's functions, and nothing else.
is_the_api() {
  clang -E -P include/plainvalue.h | grep -o 'plainvalue_[a-z0-9_]*(' | tr -d '(' | sort > "$work/declared"
  sort | diff "$work/declared" -
}

# Passes if the command prints what Tests/C/user.c should.
prints_the_result() { [ "$("$@")" = '{"userId":9007199254740993}' ]; }

# $1 is the folder with the library; the rest is the compiler's command line.
builds_and_runs() {
  folder=$1
  shift
  "$@" -Wall -Wextra -Wpedantic -Werror -o "$work/user" &&
    prints_the_result env LD_LIBRARY_PATH="$folder" "$work/user"
}

run_tests() {
  status=0
  for test; do
    if ($test); then echo "ok   $test"; else echo "FAIL $test" && status=1; fi
  done
  exit $status
}
