// The entry points that libFuzzer calls.

#include "fuzzers/engine/Engine.h"

#include "fuzzers/engine/Target.h"
#include "support/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <cerrno>

using namespace llvm;
using namespace loopfuzz;

static Engine *engine;

StringRef loopfuzz::getTargetName() {
  StringRef name = program_invocation_short_name;
  name.consume_front("loopfuzz-");
  return name;
}

/// libFuzzer leaves flags with two dashes to the target.
static EngineOptions parseOptions(ArrayRef<char *> arguments) {
  EngineOptions options;
  std::string program = sys::fs::getMainExecutable(arguments.front(), nullptr);
  options.regressions =
      (sys::path::parent_path(program) + "/regressions").str();
  for (StringRef argument : arguments) {
    if (argument.consume_front("--opt=")) {
      options.tool = argument;
    } else if (argument.consume_front("--samples=")) {
      options.campaign.samples = argument;
    } else if (argument.consume_front("--examples=")) {
      options.campaign.examples = argument;
    } else if (argument.consume_front("--regressions=")) {
      options.regressions = argument;
    } else if (argument.starts_with("-merge_inner=")) {
      options.merging = true;
    } else if (argument.starts_with("-minimize_crash") &&
               !argument.ends_with("=0")) {
      errs() << "-minimize_crash keeps any failure, and so can end at another "
                "fault. `loopfuzz reduce FILE` keeps the one that the file "
                "has.\n";
      exit(2);
    } else if (argument.consume_front("--other=")) {
      options.other = argument;
    } else if (argument.consume_front("--other-opt=")) {
      options.otherTool = argument;
    } else if (argument.consume_front("--changed-lines=")) {
      options.gate.changedLines = argument;
    } else if (argument.consume_front("--differences=")) {
      options.gate.differences = argument;
    } else if (argument.consume_front("--pass=")) {
      options.passes.push_back(findPass(argument));
      if (!options.passes.back())
        reportFatalUsageError("the catalog has no pass '" + argument + "'");
    }
  }
  if (options.passes.empty())
    options.passes = getPassesOf(getTargetName());
  return options;
}

/// libFuzzer would read such a file whole, cut it short and report success.
static void refuseBadFiles(ArrayRef<char *> arguments) {
  size_t maxBytes = limits::entryBytes;
  for (StringRef argument : arguments)
    if (argument.consume_front("-max_len="))
      to_integer(argument, maxBytes);
  for (StringRef argument : arguments.drop_front())
    if (!argument.starts_with("-") && sys::fs::is_regular_file(argument))
      ExitOnError("", 2)(
          Case::read(argument, maxBytes ? maxBytes : limits::fileBytes)
              .takeError());
}

extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
  ArrayRef given(*argv, *argc);
  refuseBadFiles(given);
  engine = new Engine(parseOptions(given));

  // Defaults go first, so that the user's flags override them. Entropic
  // scheduling costs a quarter of the time with this many counters, and the
  // mutators stack their own edits.
  static std::string defaults[] = {
      "-max_len=" + std::to_string(limits::entryBytes), "-entropic=0",
      "-mutate_depth=1", "-detect_leaks=0"};
  static std::vector<char *> arguments(*argv, *argv + *argc + 1);
  for (std::string &flag : defaults)
    arguments.insert(arguments.begin() + 1, flag.data());
  *argc += std::size(defaults);
  *argv = arguments.data();
  return 0;
}

static StringRef asText(const uint8_t *data, size_t size) {
  return toStringRef(ArrayRef(data, size));
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  return engine->execute(asText(data, size)) ? 0 : -1;
}

static size_t deliver(StringRef text, uint8_t *out, size_t maxSize) {
  if (text.size() > maxSize)
    return 0;
  copy(text, out);
  return text.size();
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  return deliver(engine->propose(asText(data, size), "", seed), data, maxSize);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size,
                                            const uint8_t *donor,
                                            size_t donorSize, uint8_t *out,
                                            size_t maxSize, unsigned seed) {
  return deliver(
      engine->propose(asText(data, size), asText(donor, donorSize), seed), out,
      maxSize);
}
