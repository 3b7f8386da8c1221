#include "harness/Case.h"

#include "harness/Error.h"
#include "harness/Limits.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <fstream>
#include <iostream>

using namespace mlir;
using namespace loopfuzz;

namespace {
/// Holds text to the limits before MLIR's parser, printer and passes recurse
/// over it. It knows only tokens, and leaves faulty syntax to the parser.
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

/// Consumes an MLIR string literal, whose opening quote is already consumed.
static std::optional<std::string> consumeString(StringRef &text) {
  std::string value;
  while (!text.consume_front("\"")) {
    uint8_t byte;
    if (text.size() < 3)
      return std::nullopt;
    if (text[0] != '\\') {
      value += text[0];
      text = text.drop_front();
    } else if (llvm::tryGetHexFromNibbles(text[1], text[2], byte)) {
      value += byte;
      text = text.drop_front(3);
    } else {
      value += text[1] == 'n' ? '\n' : text[1] == 't' ? '\t' : text[1];
      text = text.drop_front(2);
    }
  }
  return value;
}

/// Cuts the reproducer resource out of `ir`, and returns its pipeline: empty if
/// there is no such resource.
static llvm::Expected<std::string> takeReproducer(std::string &ir) {
  size_t metadata = ir.rfind("{-#");
  size_t start = ir.find("mlir_reproducer", metadata);
  if (start == std::string::npos)
    return "";

  StringRef rest = StringRef(ir).substr(start).split("pipeline").second;
  std::optional<std::string> pipeline;
  rest = rest.ltrim(": \t\r\n");
  if (rest.consume_front("\""))
    pipeline = consumeString(rest);
  if (!pipeline || !rest.contains("#-}"))
    return makeError("the mlir_reproducer resource is cut off, or has no "
                     "pipeline");
  rest = rest.split('}').second.ltrim();
  rest.consume_front(",");

  // Blobs in other sections of the metadata belong to the IR.
  size_t blobs = ir.find("dialect_resources", metadata);
  if (blobs == std::string::npos)
    ir = ir.substr(0, metadata) + rest.split("#-}").second.ltrim().str();
  else
    ir = StringRef(ir).take_front(start).rtrim(", \r\n").str() + rest.str();
  return *pipeline;
}

static StringRef findPipelineComment(StringRef ir) {
  while ((ir = ir.ltrim()).consume_front("//")) {
    auto [line, rest] = ir.split('\n');
    line = line.trim();
    if (line.consume_front("pipeline:"))
      return line;
    ir = rest;
  }
  return "";
}

llvm::Expected<Case> Case::parse(StringRef text) {
  text.consume_front("\xEF\xBB\xBF");
  if (size_t zero = text.find('\0'); zero != StringRef::npos)
    return makeError("it is binary (byte " + Twine(zero) +
                     " is zero), and a case is UTF-8 text");
  if (llvm::Error error = LimitScan(text).run())
    return error;
  Case result{text.str()};
  llvm::Expected<std::string> resource = takeReproducer(result.ir);
  if (!resource)
    return resource.takeError();
  if (llvm::Error error =
          parsePipeline(resource->empty() ? findPipelineComment(result.ir)
                                          : StringRef(*resource))
              .moveInto(result.pipeline))
    return error;
  return result;
}

llvm::Expected<Case> Case::read(StringRef path, size_t maxBytes) {
  // By the piece, since a pipe or a device has no size to ask for.
  std::ifstream named;
  if (path != "-")
    named.open(path.str());
  std::istream &file = path == "-" ? std::cin : named;
  std::string text;
  for (char piece[1 << 14]; file && text.size() <= maxBytes;)
    text.append(piece, file.read(piece, sizeof(piece)).gcount());
  if (text.size() > maxBytes)
    return makeError(path + " is larger than the limit of " + Twine(maxBytes) +
                     " bytes");
  if (!file.eof())
    return llvm::createFileError(path, llvm::errnoAsErrorCode());
  llvm::Expected<Case> result = parse(text);
  if (!result && path != "-")
    return llvm::createFileError(path, result.takeError());
  return result;
}

std::string Case::str() const {
  std::string text = StringRef(ir).trim().str();
  llvm::raw_string_ostream os(text);
  os << "\n\n{-#\n  external_resources: {\n    mlir_reproducer: {\n"
     << "      pipeline: \"";
  llvm::printEscapedString(printPipeline(pipeline), os);
  os << "\",\n      disable_threading: true,\n      verify_each: true\n"
     << "    }\n  }\n#-}\n";
  return text;
}
