#include "builds/OtherBuild.h"

#include "harness/checker/Json.h"
#include "versions/Api.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <iostream>
#include <random>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <variant>

using namespace llvm;

namespace loopfuzz {

namespace {
/// The server's first message.
struct Greeting {
  uint64_t mlirVersion;
};

struct HeapBlocks : std::vector<std::string> {};

bool fromJSON(const json::Value &value, Greeting &greeting, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("mlir", greeting.mlirVersion);
}
} // namespace

static bool fromJSON(const json::Value &value, Query &query, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("case", query.subject) &&
         fields.map("request", query.request) &&
         fields.map("heap_seed", query.heapSeed);
}

static json::Object toJSON(const Query &query) {
  return json::Object{{"case", toJSON(query.subject)},
                      {"request", toJSON(query.request)},
                      {"heap_seed", query.heapSeed}};
}

/// Forks of one parent have one heap, so without this a pass that orders its
/// work by address would do the same in every fresh run.
static std::monostate shuffleHeap(Worker &worker, uint64_t seed) {
  auto &kept = worker.getCache<HeapBlocks>();
  std::mt19937_64 random(seed);
  constexpr unsigned blocks = 2000, maxSizeBits = 10;
  kept.resize(blocks);
  for (std::string &block : kept)
    block.assign(random() % (2U << random() % maxSizeBits) + 16, ' ');
  return {};
}

Outcome Query::answer(Checker &checker) const {
  if (heapSeed) {
    checker.getSandbox().stopWorker();
    checker.getSandbox().call(shuffleHeap, heapSeed);
  }
  return checker.check(subject, request);
}

Error OtherBuild::serve(Checker &checker) {
  printMessage(json::Object{{"mlir", mlirVersion}});
  for (std::string line; std::getline(std::cin, line);) {
    Expected<Query> query = readMessage<Query>(line);
    if (!query)
      return query.takeError();
    printMessage(toJSON(query->answer(checker)));
  }
  return Error::success();
}

template <typename Reply>
Reply OtherBuild::receive() {
  // The server sends nothing unasked, so the line ends where the bytes do.
  std::string line;
  while (!StringRef(line).ends_with("\n")) {
    char piece[1 << 16];
    ssize_t size =
        sys::RetryAfterSignal(-1, ::read, channel, +piece, sizeof(piece));
    if (size <= 0)
      reportFatalUsageError("the other build stopped answering");
    line.append(piece, size);
  }
  return ExitOnError("cannot understand the other build: ",
                     2)(readMessage<Reply>(line));
}

OtherBuild::OtherBuild(StringRef program, StringRef tool) {
  std::string path = program.str(), flag = ("--opt=" + tool).str();
  int ends[2];
  server = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0
               ? fork()
               : -1;
  if (server < 0)
    reportFatalUsageError("cannot start " + program + ": " + sys::StrError());
  if (server == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ends[1], STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    execl(path.c_str(), path.c_str(), "serve", flag.c_str(), nullptr);
    _exit(1);
  }
  close(ends[1]);
  channel = ends[0];
  isSameMlir = receive<Greeting>().mlirVersion == mlirVersion && tool.empty();
}

OtherBuild::~OtherBuild() {
  kill(server, SIGKILL);
  sys::RetryAfterSignal(-1, ::waitpid, server, nullptr, 0);
  close(channel);
}

Outcome OtherBuild::ask(const Query &query) {
  sendAll(channel, writeMessage(toJSON(query)));
  return receive<Outcome>();
}

} // namespace loopfuzz
