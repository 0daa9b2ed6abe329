// The peers. Each parses a document and writes it again, compact unless its name says otherwise.

#include <jansson.h>
#include <simdjson.h>
#include <yyjson.h>

#include <cstring>
#include <memory>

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

}  // namespace

Contender peerContender(const std::string &name) {
  if (name == "yyjson") return Yyjson(YYJSON_WRITE_NOFLAG);
  if (name == "yyjson-pretty") return Yyjson(YYJSON_WRITE_PRETTY_TWO_SPACES);
  if (name == "simdjson") return Simdjson();
  if (name == "jansson") return jansson;
  return nullptr;
}

void printPeerVersions() {
  printf("yyjson %s, simdjson %d.%d.%d (%s), jansson %s\n", YYJSON_VERSION_STRING,
         simdjson::SIMDJSON_VERSION_MAJOR, simdjson::SIMDJSON_VERSION_MINOR, simdjson::SIMDJSON_VERSION_REVISION,
         simdjson::get_active_implementation()->name().c_str(), jansson_version_str());
}
