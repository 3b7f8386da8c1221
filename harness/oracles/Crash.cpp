// A crash is known by what failed and by the innermost frame that is not a
// general utility: the code that misused the utility. The frames below that one
// only say which pass led there, so they are left out.

#include "harness/oracles/Oracle.h"

#include "harness/oracles/Diagnostics.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using namespace loopfuzz;

static bool isUtility(const Frame &frame) {
  static const llvm::Regex names(
      "^(llvm::|std::|__|detail::|op_definition_impl::|OpTrait::|presburger::|"
      "Op::|Operation|OpState::|OpBuilder::|RewriterBase::|Block::|Region::|"
      "Value|Type|$)|::(create|build)$");
  static const llvm::Regex files(
      "\\.(h|inc)$|mlir/lib/(IR|Support|Rewrite|Dialect/Utils|Interfaces/Utils|"
      "Analysis/Presburger)/|/(DialectConversion|FlatLinearValueConstraints)"
      "\\.cpp$");
  return names.match(frame.function) || files.match(frame.file);
}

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

Verdict loopfuzz::describeCrash(bool isAssertion, StringRef summary,
                                StringRef message, const Stack &stack) {
  std::string symptom =
      isAssertion ? summarizeAssertion(summary) : summary.str();
  // An op and its block arguments have a check each for the one mistake.
  if (symptom == "operation destroyed but still has uses")
    symptom = "Cannot destroy a value that still has uses";
  auto site = llvm::find_if_not(stack, isUtility);
  if (summary == "stack-overflow") {
    symptom += " in " + findRecursion(stack).str();
  } else if (summary == "signed-integer-overflow" && !stack.empty()) {
    // Arithmetic that overflows is at fault itself, whoever gave the operands.
    auto own = llvm::find_if(stack, [](const Frame &frame) {
      return StringRef(frame.file).ends_with(".cpp");
    });
    symptom += " in " + (own == stack.end() ? stack.front() : *own).function;
  } else if (site != stack.end()) {
    symptom += " in " + site->function;
  } else if (!stack.empty()) {
    symptom += " in " + stack.front().function;
  }
  return {Kind::Crash, symptom, (message + "\n" + printStack(stack)).str()};
}
