#include "ir/Case.h"

#include "ir/LimitScan.h"
#include "support/Error.h"
#include "llvm/ADT/StringExtras.h"

#include <fstream>
#include <iostream>

using namespace mlir;
using namespace loopfuzz;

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
  if (llvm::Error error = checkLimits(text))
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
