/* `seeds FOLDER` writes each target's first inputs to FOLDER/<target>/ and its dictionary to
 * FOLDER/<target>.dict, from the worked examples and the vocabulary of generated rules. */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "examples.h"
#include "oracle.h"
#include "rules.h"

static const char *folder;

static void add_seed(const char *target, const Text *first_line, Text rest) {
  static unsigned count;
  Text path = {0}, content = {0};
  if (first_line) {
    text_append(&content, *first_line);
    for (char *at = content.bytes; (at = strchr(at, '\n'));) *at = ' ';
    text_add(&content, "\n");
  }
  text_append(&content, rest);
  text_printf(&path, "%s/%s", folder, target);
  mkdir(path.bytes, 0777);
  text_printf(&path, "/%u", count++);
  write_file(path.bytes, content);
  text_free(&path);
  text_free(&content);
}

static void add_word(Text *dictionary, Text word) {
  if (word.length == 0 || word.length > 60) return;
  text_add(dictionary, "\"");
  for (size_t i = 0; i < word.length; i++) text_printf(dictionary, "\\x%02x", (unsigned char)word.bytes[i]);
  text_add(dictionary, "\"\n");
}

static void add_words(Text *dictionary, const char *spaced) {
  for (size_t length; *spaced; spaced += length + (spaced[length] == ' '))
    add_word(dictionary, borrow(spaced, length = strcspn(spaced, " ")));
}

static void write_dictionary(const char *target, Text dictionary) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s.dict", folder, target);
  write_file(path, dictionary);
}

/* Seeds the pattern target with each pattern in the rules, and gathers their names and strings. */
static void mine_rules(json_t *value, Text subject, Text *dictionary) {
  const char *key;
  size_t index;
  json_t *child;
  json_array_foreach(value, index, child) mine_rules(child, subject, dictionary);
  json_object_foreach(value, key, child) {
    Text member = {0};
    text_printf(&member, "\"%s\":", key);
    if (!json_is_object(child)) {
      Text dumped = dump(child);
      text_append(&member, dumped);
      text_add(&member, ",");
      text_free(&dumped);
    }
    add_word(dictionary, member);
    text_free(&member);
    Text pattern = literal(string_at(value, key));
    if (pattern.length > 0 && (!strcmp(key, "pattern") || !strcmp(key, "x-extract")))
      add_seed("pattern", &pattern, subject);
    mine_rules(child, subject, dictionary);
  }
}

static void seed_from_examples(Text *rule_words) {
  Text no_rules = literal("{}");
  for (const Example *example = examples_begin(); example < examples_end(); example++) {
    if (example->is_slow) continue;
    Job job = example->job;
    json_t *rules = parse(job.rules);
    add_seed("document", NULL, job.input);
    add_seed("repair", NULL, job.input);
    add_seed("rules", &job.rules, job.input);
    add_seed("stream", &job.rules, job.input);
    add_seed("infer", json_object_get(rules, "schema") ? &no_rules : &job.rules, job.input);
    mine_rules(rules, job.input, rule_words);
    json_decref(rules);
  }
}

static void seed_from_generator(void) {
  static const char *const targets[] = {[NORMALIZE] = "rules", [STREAM] = "stream", [INFER] = "infer"};
  Random random = {1};
  for (int i = 0; i < 900; i++) {
    Job job = generate_job(&random, (Mode)(i % 3));
    add_seed(targets[job.mode], &job.rules, job.input);
    text_free(&job.rules);
    text_free(&job.input);
  }
}

static void seed_patterns(void) {
  static const char *const seeds[] = {
      "^[\\w.+-]+@(?<host>[a-z\\d-]+\\.)+[a-z]{2,}$\nada@example.org",
      "\\b(\\p{Lu}\\P{Lu}*?)\\s(?:\\u{1F600}|\\u00e9|\\x41)+\nan École 😀é",
      "((a|ab)(c|bcd)?){2,5}(d*)$\nabcdabcd",
      "^(?:[^\\s,]{1,70},?){3}\\B.?\none,two,three",
  };
  for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++) add_seed("pattern", NULL, literal(seeds[i]));
}

static void seed_zones(void) {
  static const char *const names[] = {"Etc/UTC",         "Europe/Dublin",  "America/Nuuk",
                                      "Asia/Gaza",       "Asia/Kathmandu", "Australia/Lord_Howe",
                                      "Africa/Monrovia", "Pacific/Apia",   "Antarctica/Troll"};
  const char *database = getenv("TZDIR");
  for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", database ? database : "/usr/share/zoneinfo", names[i]);
    Text content = read_file(path);
    add_seed("zone", NULL, content);
    text_free(&content);
  }
}

int main(int argc, char **argv) {
  if (argc != 2) errx(2, "usage: seeds FOLDER");
  mkdir(folder = argv[1], 0777);
  Text json_words = {0}, rule_words = {0}, pattern_words = {0}, zone_words = {0};
  size_t index;
  json_t *part;
  add_words(
      &json_words,
      "[] {} \":\" \",\" \\u \\u0000 \\udc00 \\ud800 \\\" // /* */ \r\n ``` <html \x1F\x8B \xEF\xBB\xBF "
      "\xFF\xFE \xFE\xFF \xF0\x9F\x98\x80 \xCC\x81 e+ e-999999999999999999999 T23:59:60Z +14:00 GMT");
  json_array_foreach(json_object_get(vocabulary(), "values"), index, part)
    add_word(&json_words, literal(json_string_value(part)));
  json_array_foreach(json_object_get(vocabulary(), "keys"), index, part)
    add_word(&json_words, literal(json_string_value(part)));
  json_array_foreach(json_object_get(vocabulary(), "broken"), index, part)
    add_word(&json_words, literal(json_string_value(part)));
  add_words(
      &pattern_words,
      "(?: (?<n> (?= (?<! \\1 \\b \\B \\d \\D \\s \\S \\w \\W \\p{L} \\P{Nd} \\p{gc=Lu} \\p{Letter} [^ [a-z] "
      "[^] \\u{1F600} \\ud83d\\ude00 \\x41 \\cA \\0 {2} {2,} {0,9} {999} *? +? ?? () (|) \xF0\x9F\x98\x80");
  add_words(&zone_words,
            "TZif2 TZif3 \nAAA0BBB ,M3.5.0 ,M10.5.6/167 /-167 ,J60 ,J365/25 ,0/0 ,365 <+03>-3 -24:59:59 "
            "\x7F\xFF\xFF\xFF");
  text_append(&rule_words, json_words);
  add_words(&rule_words, "data: \n\n \r\r [DONE] \x1E");
  seed_from_examples(&rule_words);
  seed_from_generator();
  seed_patterns();
  seed_zones();
  write_dictionary("document", json_words);
  write_dictionary("infer", json_words);
  add_words(&json_words,
            "' u' True None undefined nan -inf +Infinity 0x .5 (, ,) a: \\x41 \\U0001F600 \\\n \\' \\d “ ” ‘ ’ "
            "\xE2\x80\xA8 \xC2\xA0 ```json\n \n``` <think> </think> )]}' for(;;); f( );");
  write_dictionary("repair", json_words);
  write_dictionary("rules", rule_words);
  write_dictionary("stream", rule_words);
  write_dictionary("pattern", pattern_words);
  write_dictionary("zone", zone_words);
  return 0;
}
