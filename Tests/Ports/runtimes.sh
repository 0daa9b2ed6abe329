#!/bin/sh
# Runs the commands of docs/runtimes.md against an installed library, and expects what the page shows.
. Tests/C/Support/check.sh
page=$PWD/docs/runtimes.md
make -s install PREFIX="$work/prefix" || exit
export LC_ALL=C LD_LIBRARY_PATH="$work/prefix/lib" PKG_CONFIG_PATH="$work/prefix/lib/pkgconfig"
export GOCACHE="$work/go"
ln -s "$PWD/bindings" "$work/bindings"

# block LANGUAGE N gives the page's Nth block in that language.
block() { awk -v fence="\`\`\`$1" -v n="$2" '/^```/ { inside = $0 == fence && ++seen == n; next } inside' "$page"; }

# Runs the command in the page's table that starts with $1.
prints_the_two_lines() {
  command=$(sed -n "s#.*| \`\($1 .*\)\` |\$#\1#p" "$page")
  ${command:-false} > "$work/printed" && block text 1 | diff - "$work/printed"
}

the_luajit_example() { prints_the_two_lines luajit; }
the_ruby_example() { prints_the_two_lines ruby; }
the_php_example() { prints_the_two_lines php; }
the_java_example() { prints_the_two_lines java; }
the_go_example() { prints_the_two_lines go && gofmt -l bindings/go | none; }

the_sqlite_example() {
  cd "$work" && block sh 1 | sh -e && block sql 1 | sqlite3 -bail > printed && block text 2 | diff - printed
}

# The rules differ from row to row here, so each row needs its own handle.
sqlite_takes_any_value_and_fails_on_bad_json() {
  cd "$work" || return
  sqlite3 > printed 2>&1 <<'SQL'
PRAGMA encoding = 'UTF-16le';
.load ./clean
SELECT plainvalue('{"é_b": 1}', '{"keys": "' || column1 || '"}') FROM (VALUES ('camel'), ('kebab'));
SELECT plainvalue(x'5b20315d', '{}'), plainvalue(1.5, '{}'), plainvalue(NULL, '{}') IS NULL;
SELECT plainvalue('[1,]', '{}');
SQL
  [ "$(head -n 3 printed | tr '\n' ' ')" = '{"éB":1} {"é-b":1} [1]|1.5|1 ' ] && grep -q 'error.*trailing comma' printed
}

run_tests the_luajit_example the_ruby_example the_php_example the_java_example the_go_example \
  the_sqlite_example sqlite_takes_any_value_and_fails_on_bad_json
