#include "harness/oracles/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

std::string loopfuzz::generalizeMessage(StringRef message) {
  constexpr size_t maxLength = 110;
  static const Regex names("(^|[ (])('[^']*'|\"[^\"]*\")|`[^`]*`|\\([^()]*\\)|"
                           "\\[[^][]*\\]|<[^<>]*>|[@%^][A-Za-z0-9_.$]+");
  static const Regex number("(^|[^A-Za-z0-9-])-?[0-9]+");
  std::string text = message.split('\n').first.str();
  while (names.match(text))
    text = names.sub(" ", text);
  while (number.match(text))
    text = number.sub("\\1N", text);

  SmallVector<StringRef> words;
  SplitString(text, words, " ,:;.!=<>");
  text = join(words, " ").substr(0, maxLength);
  llvm::erase_if(text, [](char c) { return !isPrint(c); });
  return StringRef(text).trim().str();
}
