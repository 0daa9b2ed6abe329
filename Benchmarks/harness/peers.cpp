// The peers. Each parses a document and writes it again, compact unless its name says otherwise, or
// walks its values.

#include <jansson.h>
#include <simdjson.h>
#include <yyjson.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <vector>

#include "contender.h"

static_assert(padding >= simdjson::SIMDJSON_PADDING);

namespace {

// Numbers stay text, as ours do, and all memory comes from a pool that is kept between documents.
struct Yyjson {
  explicit Yyjson(yyjson_write_flag style) : layout(style) {}

  yyjson_write_flag layout;
  std::shared_ptr<char[]> pool;
  size_t poolSize = 0;

  void operator()(std::string_view document, Sink &sink) {
    constexpr yyjson_read_flag flags = YYJSON_READ_NUMBER_AS_RAW;
    size_t needed = 3 * yyjson_read_max_memory_usage(document.size(), flags);
    if (needed > poolSize) pool.reset(new char[poolSize = needed]);
    yyjson_alc allocator;
    yyjson_alc_pool_init(&allocator, pool.get(), poolSize);
    yyjson_doc *tree =
        yyjson_read_opts(const_cast<char *>(document.data()), document.size(), flags, &allocator, nullptr);
    size_t length = 0;
    const char *text = yyjson_write_opts(tree, layout, &allocator, &length, nullptr);
    if (!text) throw std::runtime_error("yyjson failed");
    sink.take(text, length);
  }
};

struct Simdjson {
  std::shared_ptr<simdjson::dom::parser> parser = std::make_shared<simdjson::dom::parser>();

  void operator()(std::string_view document, Sink &sink) {
    simdjson::dom::element tree = parser->parse(document.data(), document.size(), false);
    std::string text = simdjson::to_string(tree);
    sink.take(text.data(), text.size());
  }
};

void jansson(std::string_view document, Sink &sink) {
  json_t *tree = json_loadb(document.data(), document.size(), JSON_DECODE_ANY, nullptr);
  char *text = json_dumps(tree, JSON_COMPACT | JSON_ENCODE_ANY);
  if (!text) throw std::runtime_error("jansson failed");
  sink.take(text, strlen(text));
  free(text);
  json_decref(tree);
}

void walk(yyjson_val *value, Tally &tally) {
  size_t index, count;
  yyjson_val *key, *child;
  switch (yyjson_get_type(value)) {
    case YYJSON_TYPE_NUM: tally.sum += yyjson_get_num(value); break;
    case YYJSON_TYPE_STR: tally.length += yyjson_get_len(value); break;
    case YYJSON_TYPE_ARR: yyjson_arr_foreach(value, index, count, child) walk(child, tally); break;
    case YYJSON_TYPE_OBJ: yyjson_obj_foreach(value, index, count, key, child) walk(child, tally);
  }
}

struct YyjsonWalker {
  std::vector<char> pool;

  void operator()(std::string_view document, Sink &sink) {
    pool.resize(std::max(pool.size(), yyjson_read_max_memory_usage(document.size(), 0)));
    yyjson_alc allocator;
    yyjson_alc_pool_init(&allocator, pool.data(), pool.size());
    yyjson_doc *tree = yyjson_read_opts(const_cast<char *>(document.data()), document.size(), 0, &allocator, nullptr);
    if (!tree) throw std::runtime_error("yyjson failed");
    Tally tally;
    walk(yyjson_doc_get_root(tree), tally);
    tally.giveTo(sink);
  }
};

void walk(json_t *value, Tally &tally) {
  size_t index;
  json_t *child;
  switch (json_typeof(value)) {
    case JSON_INTEGER:
    case JSON_REAL: tally.sum += json_number_value(value); break;
    case JSON_STRING: tally.length += json_string_length(value); break;
    case JSON_ARRAY: json_array_foreach(value, index, child) walk(child, tally); break;
    case JSON_OBJECT:
      for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
        walk(json_object_iter_value(at), tally);
      break;
    default: break;
  }
}

void janssonWalker(std::string_view document, Sink &sink) {
  json_t *tree = json_loadb(document.data(), document.size(), JSON_DECODE_ANY, nullptr);
  if (!tree) throw std::runtime_error("jansson failed");
  Tally tally;
  walk(tree, tally);
  tally.giveTo(sink);
  json_decref(tree);
}

}  // namespace

Contender peerContender(const std::string &name) {
  if (name == "yyjson") return Yyjson(YYJSON_WRITE_NOFLAG);
  if (name == "yyjson-pretty") return Yyjson(YYJSON_WRITE_PRETTY_TWO_SPACES);
  if (name == "simdjson") return Simdjson();
  if (name == "jansson") return jansson;
  if (name == "yyjson-walk") return YyjsonWalker();
  if (name == "jansson-walk") return janssonWalker;
  return nullptr;
}

void printPeerVersions() {
  printf("yyjson %s, simdjson %d.%d.%d (%s), jansson %s\n", YYJSON_VERSION_STRING,
         simdjson::SIMDJSON_VERSION_MAJOR, simdjson::SIMDJSON_VERSION_MINOR, simdjson::SIMDJSON_VERSION_REVISION,
         simdjson::get_active_implementation()->name().c_str(), jansson_version_str());
}
