#include "ir/LimitScan.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace loopfuzz;

namespace {
class LimitScan {
public:
  explicit LimitScan(StringRef text) : text(text), rest(text) {}

  llvm::Error run();

private:
  /// What an alias stands for, written out.
  struct Extent {
    size_t depth = 0, bytes = 0;
    bool isLocation = false;
  };

  StringRef takeToken();
  void readToken(StringRef token);
  void readAlias(StringRef name);
  void close();
  void reach(size_t depth);
  void countOp();
  bool isIn(StringRef brackets) const {
    return !open.empty() && brackets.contains(open.back());
  }

  StringRef text, rest;
  SmallVector<char, 32> open;
  llvm::StringMap<Extent> aliases;
  /// The ops, and the alias whose definition is being read or else the ops.
  Extent body, *current = &body;
  size_t deepest = 0, ops = 0, operators = 0;
};
} // namespace

StringRef LimitScan::takeToken() {
  char first = rest.front();
  size_t end = 1;
  if (first == '"') {
    while (end < rest.size() && rest[end] != '"' && rest[end] != '\n')
      end += rest[end] == '\\' ? 2 : 1;
    ++end;
  } else if (rest.starts_with("//")) {
    end = rest.find('\n');
  } else if (rest.starts_with("->") || rest.starts_with("<=")) {
    end = 2;
  } else if (bool hasSigil = llvm::is_contained("%#!^@", first);
             hasSigil || llvm::isAlnum(first) || first == '_') {
    auto continues = [&](char c) {
      return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$' ||
             (hasSigil && c == '-');
    };
    while (end < rest.size() && continues(rest[end]))
      ++end;
  }
  StringRef token = rest.take_front(end);
  rest = rest.substr(end);
  return token;
}

void LimitScan::reach(size_t depth) {
  deepest = std::max(deepest, depth);
  // The `loc(` around a location is not written where its alias is used.
  current->depth = std::max(current->depth, depth - current->isLocation);
}

void LimitScan::close() {
  // A `<` that is still open was no bracket.
  while (isIn("<"))
    open.pop_back();
  if (!open.empty())
    open.pop_back();
}

void LimitScan::countOp() {
  if (open.empty())
    current = &body;
  ops += open.empty() || open.back() == '{';
}

void LimitScan::readAlias(StringRef name) {
  if (StringRef next = rest.ltrim(); open.empty() && next.consume_front("=")) {
    current = &(aliases[name] = {0, 0, next.ltrim().starts_with("loc(")});
  } else if (auto alias = aliases.find(name); alias != aliases.end()) {
    reach(std::max<size_t>(open.size() + alias->second.depth, 1));
    // Locations are never printed.
    if (!alias->second.isLocation)
      current->bytes =
          std::min(current->bytes + alias->second.bytes, 2 * limits::fileBytes);
  }
}

void LimitScan::readToken(StringRef token) {
  current->bytes += token.size();
  if (token == "(" || token == "[" || token == "{" || token == "<") {
    open.push_back(token[0]);
    reach(open.size());
  } else if (token == ")" || token == "]" || token == "}") {
    close();
  } else if (token == ">" && isIn("<")) {
    open.pop_back();
  } else if (token[0] == '#' || token[0] == '!') {
    readAlias(token);
  } else if (token[0] == '"' ? rest.starts_with("(")
                             : token == "module" || (llvm::isAlpha(token[0]) &&
                                                     token.contains('.'))) {
    countOp();
  }

  // An affine expression is a tree as deep as it is long.
  if (token == "," || !isIn("(["))
    operators = 0;
  else if (token == "+" || token == "-" || token == "*" || token == "mod" ||
           token == "floordiv" || token == "ceildiv")
    ++operators;
}

llvm::Error LimitScan::run() {
  auto refuse = [&](StringRef what, size_t limit, StringRef unit) {
    size_t line = text.drop_back(rest.size()).count('\n') + 1;
    return makeError("line " + Twine(line) + ": " + what +
                     " than the limit of " + Twine(limit) + " " + unit);
  };
  while (!(rest = rest.drop_while(llvm::isSpace)).empty()) {
    if (StringRef token = takeToken(); !token.starts_with("//"))
      readToken(token);
    if (deepest > limits::nesting)
      return refuse("the IR is nested deeper", limits::nesting, "levels");
    if (operators > limits::operators)
      return refuse("an expression is longer", limits::operators, "operators");
    if (ops > limits::ops)
      return refuse("the IR is larger", limits::ops, "ops");
    if (body.bytes > limits::fileBytes)
      return refuse("with its aliases written out, the IR is larger",
                    limits::fileBytes, "bytes");
  }
  return llvm::Error::success();
}

llvm::Error loopfuzz::checkLimits(StringRef ir) { return LimitScan(ir).run(); }
