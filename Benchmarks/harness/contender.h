#pragma once

#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>

// Readable bytes after every document: simdjson reads past the end, and would otherwise need a copy.
constexpr size_t padding = 64;

// Counts a contender's output, and copies it to a file when it is to be checked.
struct Sink {
  FILE *copy = nullptr;
  size_t bytes = 0;

  void take(const char *text, size_t length) {
    bytes += length;
    if (copy) fwrite(text, 1, length, copy);
  }
};

// What a walk over a document finds: the sum of its numbers, and the bytes of its strings.
struct Tally {
  double sum = 0;
  size_t length = 0;

  // The count depends on both, so that neither is optimized away.
  void giveTo(Sink &sink) const {
    sink.bytes += length + (sum > 0);
    if (sink.copy) fprintf(sink.copy, "%.17g %zu", sum, length);
  }
};

// plainvalue turned the rules or the input down; `what` is its error, as JSON.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Does one document's work. What a careful user would keep between documents, it keeps.
using Contender = std::function<void(std::string_view document, Sink &)>;

// Each is empty for a name that it does not know.
Contender ourContender(const std::string &name, const std::string &rules);
Contender peerContender(const std::string &name);

void printPeerVersions();
