#!/bin/sh
# run.sh TOPIC COMMAND…
# Runs test programs, which print `ok`, `skip` or `FAIL` for each test, and adds up their results.
topic=$1
shift
logs=.build/c/logs/$topic
rm -rf "$logs" && mkdir -p "$logs"
export LOCPATH=.build/c/locales MAKEFLAGS=

for command; do
  log=$logs/${command##*/}
  $command > "$log" 2>&1 || grep -q '^FAIL' "$log" || echo "FAIL $command did not run to its end" >> "$log"
done

(cd "$logs" && grep -H -v '^ok ' -- *)
count() { cat "$logs"/* | grep -c "^$1 "; }
[ "$(count skip)" = 0 ] || echo "$topic: $(count skip) skipped"
echo "$topic: $(count ok) passed, $(count FAIL) failed"
[ "$(count FAIL)" = 0 ]
