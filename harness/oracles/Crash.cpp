// A crash is known by what failed and by the innermost frame that is not a
// general utility: the code that misused the utility. The frames below that one
// only say which pass led there, so they are left out.

#include "harness/oracles/Oracle.h"

#include "harness/oracles/Diagnostics.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace loopfuzz;

/// An assertion's own words if it has any, else its condition.
static std::string summarizeAssertion(StringRef condition) {
  static const llvm::Regex words("&& *\"(.*)\"\\)?$");
  SmallVector<StringRef> parts;
  if (!words.match(condition, &parts))
    return condition.contains("(") || condition.contains("=")
               ? condition.split('\n').first.take_front(110).str()
               : generalizeMessage(condition);
  std::string text = parts[1].str();
  for (size_t seam; (seam = text.find("\" \"")) != std::string::npos;)
    text.erase(seam, 3);
  return StringRef(text).take_front(110).rtrim(" .!").str();
}

/// Where a recursion overflows is chance; the functions in its cycle are not.
static StringRef findRecursion(const Stack &stack) {
  std::map<StringRef, unsigned> calls;
  for (const Frame &frame : stack)
    ++calls[frame.function];
  for (bool utility : {false, true})
    for (auto [function, count] : calls)
      if (count > 3 && !function.empty() &&
          isUtility({function.str()}) == utility)
        return function;
  return "";
}

static Frame findSite(StringRef summary, const Stack &stack) {
  auto findFirst = [&](auto isSite) {
    auto site = llvm::find_if(stack, isSite);
    return site != stack.end() ? *site
           : stack.empty()     ? Frame()
                               : stack.front();
  };
  if (summary == "stack-overflow") {
    StringRef function = findRecursion(stack);
    return function.empty() ? Frame() : findFirst([&](const Frame &frame) {
      return frame.function == function;
    });
  }
  // Arithmetic that overflows is at fault itself, whoever gave the operands.
  if (summary == "signed-integer-overflow")
    return findFirst([](const Frame &frame) {
      return StringRef(frame.file).ends_with(".cpp");
    });
  return findFirst(std::not_fn(isUtility));
}

Verdict loopfuzz::describeCrash(bool isAssertion, StringRef summary,
                                StringRef message, const Stack &stack) {
  std::string symptom =
      isAssertion ? summarizeAssertion(summary) : summary.str();
  // An op and its block arguments have a check each for the one mistake.
  if (symptom == "operation destroyed but still has uses")
    symptom = "Cannot destroy a value that still has uses";
  Frame site = findSite(summary, stack);
  if (!stack.empty() || summary == "stack-overflow")
    symptom += " in " + site.function;
  Verdict verdict{Kind::Crash, symptom,
                  (message + "\n" + printStack(stack)).str()};
  verdict.site = std::move(site);
  return verdict;
}
