#!/bin/sh
# Runs the C test programs that `make test-c` built, two at a time, and adds up their results.
programs=.build/c
logs=$programs/logs
rm -rf $logs && mkdir -p $logs
export LOCPATH=$programs/locales
valgrind='valgrind -q --error-exitcode=9 --leak-check=full'

# run NAME LIBRARY-VARIANT COMMAND...
run() {
  log=$logs/$1
  folder=.build/$2
  shift 2
  LD_LIBRARY_PATH=$folder "$@" > "$log" 2>&1 || grep -q '^FAIL' "$log" || echo "FAIL $* did not run to its end" >> "$log"
}

{
  for program in crosscheck cases handles; do run $program-valgrind lib $valgrind $programs/$program; done
} &
for program in cases crosscheck generated edges; do run $program-portable portable $programs/$program; done
for program in generated edges allocation memory host loading threads compatibility; do run $program lib $programs/$program; done
run library lib sh Tests/C/library.sh
wait

grep -v '^ok ' $logs/* | sed "s|^$logs/||"
count() { cat $logs/* | grep -c "^$1 "; }
[ "$(count skip)" = 0 ] || echo "c: $(count skip) skipped"
echo "c: $(count ok) passed, $(count FAIL) failed"
[ "$(count FAIL)" = 0 ]
