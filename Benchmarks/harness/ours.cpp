// The ways to call plainvalue.

#include <plainvalue.h>

#include <memory>
#include <vector>

#include "contender.h"

namespace {

class Handle {
 public:
  explicit Handle(const std::string &rules) {
    if (!pv) throw std::bad_alloc();
    check(plainvalue_set_rules(pv.get(), rules.data(), rules.size()));
  }

  void call(decltype(plainvalue_normalize) function, std::string_view input, Sink &sink) {
    check(function(pv.get(), input.data(), input.size(), &out, &length));
    sink.take(out, length);
  }

  void finish(Sink &sink) {
    check(plainvalue_stream_finish(pv.get(), &out, &length));
    sink.take(out, length);
  }

  // The report's text is made only when asked for, so a measure of the whole cost has to ask.
  void readReport() {
    if (plainvalue_problem_count(pv.get()) > 0) plainvalue_report_json(pv.get());
  }

 private:
  void check(plainvalue_status status) {
    if (status != PLAINVALUE_OK) throw Refusal(plainvalue_error_json(pv.get()));
  }

  std::unique_ptr<plainvalue, decltype(&plainvalue_free)> pv{plainvalue_new(), plainvalue_free};
  const char *out = nullptr;
  size_t length = 0;
};

Contender reused(decltype(plainvalue_normalize) function, const std::string &rules) {
  return [function, handle = std::make_shared<Handle>(rules)](std::string_view document, Sink &sink) {
    handle->call(function, document, sink);
  };
}

Contender fresh(const std::string &rules) {
  return [rules](std::string_view document, Sink &sink) {
    Handle handle(rules);
    handle.call(plainvalue_normalize, document, sink);
    handle.readReport();
  };
}

Contender stream(size_t chunkSize, const std::string &rules) {
  return [chunkSize, handle = std::make_shared<Handle>(rules)](std::string_view document, Sink &sink) {
    for (size_t at = 0; at < document.size(); at += chunkSize) {
      handle->call(plainvalue_stream_feed, document.substr(at, chunkSize), sink);
      handle->readReport();
    }
    handle->finish(sink);
  };
}

// Feeds the document `times` times, each time with a new number in place of every ten '#'.
Contender renumbered(size_t times, const std::string &rules) {
  return [times, handle = std::make_shared<Handle>(rules)](std::string_view document, Sink &sink) {
    constexpr std::string_view gap = "##########";
    std::string chunk(document);
    std::vector<size_t> gaps;
    for (size_t at = 0; (at = chunk.find(gap, at)) != chunk.npos; at += gap.size()) gaps.push_back(at);
    size_t number = 1000000000;
    for (size_t time = 0; time < times; time++) {
      for (size_t at : gaps) chunk.replace(at, gap.size(), std::to_string(number++));
      handle->call(plainvalue_stream_feed, chunk, sink);
    }
    handle->finish(sink);
  };
}

}  // namespace

Contender ourContender(const std::string &name, const std::string &rules) {
  size_t number = 0;
  if (name == "plainvalue") return reused(plainvalue_normalize, rules);
  if (name == "infer") return reused(plainvalue_infer, rules);
  if (name == "fresh") return fresh(rules);
  if (sscanf(name.c_str(), "stream:%zu", &number) == 1 && number > 0) return stream(number, rules);
  if (sscanf(name.c_str(), "renumbered:%zu", &number) == 1) return renumbered(number, rules);
  return nullptr;
}
