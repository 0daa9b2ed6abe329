#!/bin/sh
# Runs the commands of "Other runtimes" in docs/c-api.md against an installed library, and expects what the page shows.
. Tests/C/Support/check.sh
page=$work/runtimes.md
sed -n '/^## Other runtimes/,$p' docs/c-api.md > "$page"
make -s install PREFIX="$work/prefix" || exit
export LC_ALL=C LD_LIBRARY_PATH="$work/prefix/lib" PKG_CONFIG_PATH="$work/prefix/lib/pkgconfig"
export GOCACHE="$work/go"
ln -s "$PWD/bindings" "$work/bindings"

# block LANGUAGE N gives the page's Nth block in that language.
block() { awk -v fence="\`\`\`$1" -v n="$2" '/^```/ { inside = $0 == fence && ++seen == n; next } inside' "$page"; }

# Runs the command in the page's table that starts with $1.
prints_the_lines() {
  command=$(sed -n "s#.*| \`\($1 .*\)\` |\$#\1#p" "$page")
  ${command:-false} > "$work/printed" && block text 1 | diff - "$work/printed"
}

the_luajit_example() { prints_the_lines luajit; }
the_ruby_example() { prints_the_lines ruby; }
the_php_example() { prints_the_lines php; }
the_java_example() { prints_the_lines java; }
the_go_example() { prints_the_lines go && gofmt -l bindings/go | none; }

the_sqlite_example() {
  cd "$work" && block sh 1 | sh -e && block sql 1 | sqlite3 -bail > printed && block text 2 | diff - printed
}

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

# Runs the SQL of standard input, and expects these lines.
sqlite_prints() {
  cd "$work" && sqlite3 -cmd '.load ./clean' > printed 2>&1
  printf '%s\n' "$@" | diff - printed
}

sqlite_gives_results_as_json_even_in_a_schema_that_is_not_trusted() {
  sqlite_prints '{"a":[1],"b":[1],"c":null,"d":{"counts":{},"entries":[]}}' 'object|1' '[2]' <<'SQL'
PRAGMA trusted_schema = OFF;
SELECT json_object('a', plainvalue('[1]', '{}'), 'b', plainvalue_try('[1]', '{}'),
                   'c', plainvalue_error('[1]', '{}'), 'd', plainvalue_report('[1]', '{}'));
SELECT json_type(json_array(plainvalue_error('', '{}')), '$[0]'), plainvalue_try(x'', '{}') IS NULL;
CREATE TABLE t (body, clean AS (plainvalue(body, '{}')) STORED, error AS (plainvalue_error(body, '{}')));
CREATE INDEX i ON t (plainvalue_try(body, '{}'));
INSERT INTO t VALUES ('[ 2 ]');
SELECT clean FROM t WHERE error IS NULL;
SQL
}

# There are more sets of rules than the extension keeps, and constant ones stand beside them.
sqlite_gives_each_row_its_own_rules() {
  sqlite_prints '3000|3000' <<'SQL'
SELECT sum(plainvalue('{}', format('{"schema":{"properties":{"n":{"default":%d}}}}', value * value % 211)) ->> 'n'
           = value * value % 211),
       sum(plainvalue(json_object('a_b', value), '{"keys":"camel"}') ->> 'aB' = value)
FROM generate_series(1, 3000);
SQL
}

sqlite_does_not_take_wrong_rules_for_a_bad_row() {
  cd "$work" && for function in plainvalue_try plainvalue_error; do
    sqlite3 -cmd '.load ./clean' :memory: "SELECT $function('1', '{\"kyes\": 1}')" 2>&1 | grep -q 'Error.*kyes' || return
  done
}

run_tests the_luajit_example the_ruby_example the_php_example the_java_example the_go_example \
  the_sqlite_example sqlite_takes_any_value_and_fails_on_bad_json sqlite_gives_each_row_its_own_rules \
  sqlite_gives_results_as_json_even_in_a_schema_that_is_not_trusted sqlite_does_not_take_wrong_rules_for_a_bad_row
