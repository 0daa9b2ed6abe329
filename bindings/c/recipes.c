/* A client of a recipe API, with no other JSON parser:  recipes recipes.rules.json meals.json */
#include <plainvalue.h>
#include <string.h>

#include "read_file.h"

enum { MOST_INGREDIENTS = 20 };
typedef struct { const char *name, *measure; } Ingredient;
typedef struct { const char *name; int count; Ingredient ingredients[MOST_INGREDIENTS]; } Recipe;

static void show(const Recipe *recipe) {
  puts(recipe->name);
  for (int i = 0; i < recipe->count; i++)
    printf("  %s: %s\n", recipe->ingredients[i].name, recipe->ingredients[i].measure);
}

static const char *text(const plainvalue_value *v, const char *name) {
  const char *found = plainvalue_text(plainvalue_member(v, name), NULL);
  return found ? found : "";
}

static int read_recipes(plainvalue *pv, const char *json, size_t length) {
  const char *out;
  if (plainvalue_normalize(pv, json, length, &out, NULL) != PLAINVALUE_OK) {
    int is_cut = !strcmp(text(plainvalue_error_value(pv), "reason"), "truncated");
    printf("%s: %s\n", is_cut ? "cut off, so ask again" : "wrong", plainvalue_error_message(pv));
    return 1;
  }
  PLAINVALUE_EACH(entry, plainvalue_member(plainvalue_report_value(pv), "entries"))
    printf("%s %s: %s\n", text(entry, "action"), text(entry, "path"), text(entry, "message"));
  PLAINVALUE_EACH(meal, plainvalue_output_value(pv)) {
    Recipe recipe = {.name = text(meal, "name")};
    PLAINVALUE_EACH(item, plainvalue_member(meal, "ingredients"))
      if (recipe.count < MOST_INGREDIENTS)
        recipe.ingredients[recipe.count++] = (Ingredient){text(item, "name"), text(item, "measure")};
    show(&recipe);
  }
  return 0;
}

int main(int argc, char **argv) {
  if (argc != 3) return fputs("usage: recipes RULES RESPONSE\n", stderr), 2;
  size_t rules_length, length;
  char *rules = read_file(argv[1], &rules_length), *response = read_file(argv[2], &length);
  plainvalue *pv = plainvalue_new();
  int code = 2;
  if (plainvalue_set_rules(pv, rules, rules_length) == PLAINVALUE_OK)
    code = read_recipes(pv, response, length);
  else
    fprintf(stderr, "%s: %s\n", argv[1], plainvalue_error_message(pv));
  plainvalue_free(pv);
  free(rules);
  free(response);
  return code;
}
