#!/bin/sh
# run.sh CORPORA "TARGET…" LIBFUZZER-FLAG…
# Fuzzes each target in turn, growing its corpus in CORPORA/<target>. An input that fails is kept in
# .build/fuzz/findings; pass that file to the target's program to see the failure again.
# The timeout is for hangs. A job that stops at the limit on work takes ten seconds under the sanitizer.
corpora=$1
targets=$2
shift 2
home=.build/fuzz
passed=0
failed=0
for target in $targets; do
  mkdir -p "$corpora/$target" $home/findings
  if $home/$target -dict=$home/seeds/$target.dict -max_len=4096 -timeout=180 -rss_limit_mb=2560 \
    -artifact_prefix=$home/findings/$target- "$@" "$corpora/$target" $home/seeds/$target > $home/$target.log 2>&1; then
    echo "$target: $(grep -a '^#[0-9]*.DONE' $home/$target.log)"
    passed=$((passed + 1))
  else
    echo "$target: FAILED; the whole log is $home/$target.log"
    grep -a -E 'FAIL|Fatal error|Assertion|ERROR|^ +#[0-9] |Test unit written' $home/$target.log | cut -c 1-1500
    failed=$((failed + 1))
  fi
done
echo "fuzz: $passed passed, $failed failed"
[ $failed = 0 ]
