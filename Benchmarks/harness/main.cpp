// Measures contenders on files. Benchmarks/suite makes the files and reads the results.

#include <algorithm>
#include <cmath>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

#include "contender.h"

namespace {

const char usage[] = R"(usage: harness race SECONDS JOB...   the best CPU seconds of each job, taking turns
       harness repeat TIMES JOB      just the work, for a profiler
       harness once JOB              CPU seconds, peak memory and outcome of a first run
       harness print JOB             the output, a line for each document
       harness versions
A JOB is CONTENDER INPUT RULES. Each line of an INPUT named *.each is a document of its own.
Contenders: plainvalue fresh infer stream:CHUNK renumbered:TIMES batch yyjson yyjson-pretty simdjson jansson
            plainvalue-walk yyjson-walk jansson-walk
)";

// Allocates once, so that reading leaves no peak above what it keeps.
std::string contents(const std::filesystem::path &path) {
  size_t size = std::filesystem::file_size(path);
  std::string text;
  text.reserve(size + padding);
  text.resize(size);
  if (!std::ifstream(path, std::ios::binary).read(text.data(), size))
    throw std::runtime_error("cannot read " + path.string());
  return text;
}

class Job {
 public:
  explicit Job(char **arguments) : input(contents(arguments[1])), contender(peerContender(arguments[0])) {
    if (!contender) contender = ourContender(arguments[0], rules = contents(arguments[2]));
    if (!contender) throw std::runtime_error(std::string("no contender is named ") + arguments[0]);
    std::string_view rest = input;
    if (std::filesystem::path(arguments[1]).extension() == ".each") {
      for (size_t end; (end = rest.find('\n')) != rest.npos; rest.remove_prefix(end + 1))
        documents.push_back(rest.substr(0, end));
    }
    if (!rest.empty()) documents.push_back(rest);
  }

  // Goes through all documents, and gives the size of the output.
  size_t run(FILE *copy = nullptr) {
    Sink sink{copy};
    for (std::string_view document : documents) {
      contender(document, sink);
      if (copy) fputc('\n', copy);
    }
    return sink.bytes;
  }

 private:
  std::string input, rules;
  Contender contender;
  std::vector<std::string_view> documents;
};

// Under a cap on CPU time, Linux moves the clock of the process only in ticks; the thread's stays exact.
double cpuSeconds() {
  timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec / 1e9;
}

long statusBytes(const std::string &field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);)
    if (line.rfind(field, 0) == 0) return 1024 * std::stol(line.substr(field.size()));
  throw std::runtime_error("/proc/self/status has no " + field);
}

// Turns are short and alternate, so a spell of noise falls on all alike. A turn has at least two
// runs, because the first finds the caches full of the last contender's data.
void race(double seconds, const std::vector<std::unique_ptr<Job>> &jobs) {
  constexpr int fewestRounds = 3;
  constexpr double turn = 0.02;
  std::vector<double> best(jobs.size(), INFINITY);
  std::vector<size_t> sizes;
  for (auto &job : jobs) sizes.push_back(job->run());
  double end = cpuSeconds() + seconds;
  for (int round = 0; round < fewestRounds || cpuSeconds() < end; round++) {
    for (size_t index = 0; index < jobs.size(); index++) {
      // One run of a slow contender outlasts many turns, and needs no more rounds to be steady.
      if (round >= fewestRounds && best[index] > turn && round % 4 != 0) continue;
      double spent = 0;
      for (int runs = 0; runs < 2 || spent < turn; runs++) {
        double start = cpuSeconds();
        if (jobs[index]->run() != sizes[index]) throw std::runtime_error("the output changed between runs");
        double taken = cpuSeconds() - start;
        best[index] = std::min(best[index], taken);
        spent += taken;
      }
    }
  }
  for (double taken : best) printf("%.9f\n", taken);
}

// Pages of code that the run touches are the libraries', not the document's, and are left out.
void once(Job &job) {
  std::string error = "null";
  size_t bytes = 0;
  long before = statusBytes("RssAnon:");
  double start = cpuSeconds();
  try {
    bytes = job.run();
  } catch (const Refusal &refusal) {
    error = refusal.what();
  }
  double taken = cpuSeconds() - start;
  long peak = std::max(0L, statusBytes("VmHWM:") - statusBytes("RssFile:") - before);
  printf("{\"seconds\":%.9f,\"peak\":%ld,\"written\":%zu,\"error\":%s}\n", taken, peak, bytes, error.c_str());
}

}  // namespace

int main(int count, char **arguments) try {
  std::string mode = count > 1 ? arguments[1] : "";
  int first = mode == "race" || mode == "repeat" ? 3 : 2;
  std::vector<std::unique_ptr<Job>> jobs;
  for (int at = first; at + 3 <= count; at += 3) jobs.push_back(std::make_unique<Job>(arguments + at));

  if (mode == "versions") {
    printPeerVersions();
  } else if (mode == "race" && !jobs.empty()) {
    race(std::stod(arguments[2]), jobs);
  } else if (mode == "repeat" && jobs.size() == 1) {
    for (long left = std::stol(arguments[2]); left > 0; left--) jobs[0]->run();
  } else if (mode == "once" && jobs.size() == 1) {
    once(*jobs[0]);
  } else if (mode == "print" && jobs.size() == 1) {
    jobs[0]->run(stdout);
  } else {
    fputs(usage, stderr);
    return 2;
  }
  return 0;
} catch (const std::exception &error) {
  fprintf(stderr, "harness: %s\n", error.what());
  return 1;
}
