#include "ir/Pipeline.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace loopfuzz;

/// Brackets in options count too, since an option can hold a pipeline.
static size_t measureDepth(StringRef text) {
  size_t depth = 0, deepest = 0;
  for (char c : text) {
    depth += c == '(' || c == '{';
    depth -= depth > 0 && (c == ')' || c == '}');
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

/// Splits at the separators that stand outside brackets and quotes. Fails if
/// those do not balance.
static FailureOr<SmallVector<StringRef>> splitOutside(StringRef text,
                                                      StringRef separators) {
  SmallVector<StringRef> parts;
  std::string closers;
  size_t start = 0;
  for (auto [position, c] : llvm::enumerate(text)) {
    bool quoted = !closers.empty() && StringRef("\"'").contains(closers.back());
    if (!closers.empty() && c == closers.back()) {
      closers.pop_back();
    } else if (quoted) {
      continue;
    } else if (size_t kind = StringRef("({\"'").find(c);
               kind != StringRef::npos) {
      closers.push_back(")}\"'"[kind]);
    } else if (c == ')' || c == '}') {
      return failure();
    } else if (closers.empty() && separators.contains(c)) {
      parts.push_back(text.slice(start, position).trim());
      start = position + 1;
    }
  }
  if (!closers.empty())
    return failure();
  parts.push_back(text.substr(start).trim());
  llvm::erase(parts, StringRef());
  return parts;
}

static LogicalResult parseInto(Pipeline &pipeline, StringRef text,
                               std::vector<std::string> &nesting) {
  auto elements = splitOutside(text, ",");
  if (failed(elements) || nesting.size() > limits::pipelineNesting)
    return failure();
  for (StringRef element : *elements) {
    StringRef name = element.take_while([](char c) {
      return llvm::isAlnum(c) || StringRef("-_.").contains(c);
    });
    StringRef rest = element.drop_front(name.size()).ltrim();
    if (name.empty())
      return failure();
    if (rest.starts_with("(") && rest.ends_with(")")) {
      nesting.push_back(name.str());
      if (failed(parseInto(pipeline, rest.drop_front().drop_back(), nesting)))
        return failure();
      nesting.pop_back();
      continue;
    }
    if (!rest.empty() && !(rest.consume_front("{") && rest.consume_back("}")))
      return failure();
    auto options = splitOutside(rest, " \t\r\n");
    if (failed(options))
      return failure();
    PassCall call{name.str(), {options->begin(), options->end()}, nesting};
    if (!nesting.empty() && (nesting.front() == "builtin.module"))
      call.nesting.erase(call.nesting.begin());
    pipeline.push_back(std::move(call));
  }
  return success();
}

llvm::Expected<Pipeline> loopfuzz::parsePipeline(StringRef text) {
  Pipeline pipeline;
  std::vector<std::string> nesting;
  bool isRead = succeeded(parseInto(pipeline, text, nesting));
  // As it is printed, so that whatever is read can be printed and read again.
  if (measureDepth(isRead ? printPipeline(pipeline) : text) >
      limits::pipelineNesting)
    return makeError("the pipeline is nested deeper than the limit of " +
                         Twine(limits::pipelineNesting) + " levels",
                     Problem::PipelineSyntax);
  if (!isRead)
    return makeError(
        "'" + text.take_front(200) +
            "' is not a pipeline; commas separate passes, and a pass's "
            "options stand in braces with spaces between them, as in "
            "'cse,canonicalize{top-down max-iterations=2}'",
        Problem::PipelineSyntax);
  return pipeline;
}

PassCall loopfuzz::separateOptions(const PassCall &call, bool beforeFlags) {
  PassCall spaced{call.name, {}, call.nesting};
  for (StringRef option : call.options) {
    // An option's brackets balance, since it was split off outside them.
    SmallVector<StringRef> pieces = *splitOutside(option, ",;");
    const char *start = nullptr;
    for (StringRef piece : pieces) {
      StringRef rest = piece.drop_while(
          [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; });
      if (!start ||
          (llvm::isAlpha(piece.front()) &&
           (rest.starts_with("=") || (beforeFlags && rest.empty())))) {
        start = piece.begin();
        spaced.options.emplace_back();
      }
      spaced.options.back().assign(start, piece.end());
    }
  }
  return spaced;
}

std::optional<StringRef> PassCall::getOption(StringRef key) const {
  for (StringRef option : llvm::reverse(options))
    if (auto [name, value] = option.split('='); name == key)
      return option.contains('=') ? value : "true";
  return std::nullopt;
}

std::string PassCall::str() const {
  std::string text;
  for (const std::string &anchor : nesting)
    text += anchor + "(";
  text += name;
  if (!options.empty())
    text += "{" + llvm::join(options, " ") + "}";
  return text.append(nesting.size(), ')');
}

std::string loopfuzz::printPipeline(ArrayRef<PassCall> pipeline) {
  auto calls = llvm::map_range(pipeline,
                               [](const PassCall &call) { return call.str(); });
  return "builtin.module(" + llvm::join(calls, ",") + ")";
}
