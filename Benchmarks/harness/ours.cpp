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

  // Shares the compiled rules, and nothing that the other has learned.
  Handle(const Handle &other) : pv(plainvalue_copy(other.pv.get()), plainvalue_free) {
    if (!pv) throw std::bad_alloc();
  }

  void call(decltype(plainvalue_normalize) function, std::string_view input, Sink &sink) {
    check(function(pv.get(), input.data(), input.size(), &out, &length));
    sink.take(out, length);
  }

  const plainvalue_value *values(std::string_view input) {
    check(plainvalue_normalize(pv.get(), input.data(), input.size(), &out, nullptr));
    return plainvalue_output_value(pv.get());
  }

  void callMany(const std::string &data, const std::vector<int64_t> &offsets, Sink &sink) {
    const int64_t *ends = nullptr;
    check(plainvalue_normalize_many(pv.get(), data.data(), offsets.data(), offsets.size() - 1, &out, &ends));
    for (size_t index = 1; index < offsets.size(); index++) {
      sink.take(out + ends[index - 1], ends[index] - ends[index - 1]);
      sink.take("\n", 1);
    }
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

// As a file is really met: once, by a new handle, with the rules compiled already.
Contender copied(bool isStream, const std::string &rules) {
  return [isStream, compiled = std::make_shared<Handle>(rules)](std::string_view document, Sink &sink) {
    Handle handle(*compiled);
    handle.call(isStream ? plainvalue_stream_feed : plainvalue_normalize, document, sink);
    if (isStream) handle.finish(sink);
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

void walk(const plainvalue_value *value, Tally &tally) {
  double number = 0;
  size_t size = 0;
  switch (plainvalue_kind(value)) {
    case PLAINVALUE_NUMBER:
      plainvalue_get_double(value, &number);
      tally.sum += number;
      break;
    case PLAINVALUE_STRING:
      plainvalue_text(value, &size);
      tally.length += size;
      break;
    case PLAINVALUE_ARRAY:
    case PLAINVALUE_OBJECT:
      PLAINVALUE_EACH(child, value) walk(child, tally);
  }
}

Contender walker(const std::string &rules) {
  return [handle = std::make_shared<Handle>(rules)](std::string_view document, Sink &sink) {
    Tally tally;
    walk(handle->values(document), tally);
    tally.giveTo(sink);
  };
}

// Takes the lines as one column. The first run lays them out, as Arrow would have them already.
Contender batch(const std::string &rules) {
  return [handle = std::make_shared<Handle>(rules), data = std::string(),
          offsets = std::vector<int64_t>{0}](std::string_view lines, Sink &sink) mutable {
    if (data.empty()) {
      for (size_t end; (end = lines.find('\n')) != lines.npos; lines.remove_prefix(end + 1))
        offsets.push_back(data.append(lines.substr(0, end)).size());
    }
    handle->callMany(data, offsets, sink);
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
  if (name == "plainvalue-walk") return walker(rules);
  if (name == "batch") return batch(rules);
  if (name == "fresh") return fresh(rules);
  if (name == "copy" || name == "copy-stream") return copied(name != "copy", rules);
  if (sscanf(name.c_str(), "stream:%zu", &number) == 1 && number > 0) return stream(number, rules);
  if (sscanf(name.c_str(), "renumbered:%zu", &number) == 1) return renumbered(number, rules);
  return nullptr;
}
