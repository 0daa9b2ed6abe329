#!/bin/sh
# The recipe client of bindings/c, and what docs/c-api.md shows of it. Run from the project's root.
. Tests/C/Support/check.sh
clang -std=c99 -Wall -Wextra -Wpedantic -Werror -Iinclude bindings/c/recipes.c -L.build/lib -lplainvalue \
  -o "$work/recipes" || exit

# The page's first block whose fence has these words.
block() { awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence && ++seen == 1; next } inside' docs/c-api.md; }
answer() { cat > "$work/response" && "$work/recipes" bindings/c/recipes.rules.json "$work/response"; }

the_page_shows_the_clients_own_files() {
  block 'jsonc recipes.rules.json' | diff - bindings/c/recipes.rules.json &&
    block 'jsonc meals.json' | diff - bindings/c/meals.json &&
    block 'c recipes.c' > "$work/shown" &&
    sed -n '/^static const char \*text/,/^int main/p' bindings/c/recipes.c | head -n -2 | diff - "$work/shown"
}

it_prints_what_the_page_shows() { answer < bindings/c/meals.json > "$work/printed" && block text | diff - "$work/printed"; }

it_tells_a_cut_response_from_a_wrong_one() {
  for length in 1 30 100 230; do head -c $length bindings/c/meals.json | answer | grep -q '^cut off' || return; done
  echo '<html>' | answer | grep -q '^wrong' && echo '{"meals": 7}' | answer | grep -q '^wrong'
}

no_meals_are_no_error() { echo '{"meals": null}' | answer > "$work/printed" && none < "$work/printed"; }

# The header's first example is the rules, and its second the body of a program.
the_headers_example_runs() {
  example() { awk -v n="$1" '/^ \*     / { if (!inside) seen++; inside = 1; if (seen == n) print substr($0, 3); next } { inside = 0 }' include/plainvalue.h; }
  example 1 > "$work/rules.json"
  {
    printf '%s\n' '#include <plainvalue.h>' '#include "read_file.h"' 'int main(int argc, char **argv) {' \
      'size_t rules_length, json_length;' \
      'char *rules = read_file(argv[1], &rules_length), *json = read_file(argv[2], &json_length);'
    example 2
    echo '}'
  } | clang -std=c99 -Iinclude -Ibindings/c -x c - -L.build/lib -lplainvalue -o "$work/header" &&
    "$work/header" "$work/rules.json" bindings/c/meals.json > "$work/printed" &&
    printf '%s\n' 'Lentil soup has 2 ingredients' 'a problem at /meals/1' | diff - "$work/printed"
}

run_tests the_headers_example_runs the_page_shows_the_clients_own_files it_prints_what_the_page_shows \
  it_tells_a_cut_response_from_a_wrong_one no_meals_are_no_error
