// loopfuzz's programs talk to each other in messages: JSON objects, one to a
// line. Each states its protocol, since two builds may be of different ages.

#ifndef LOOPFUZZ_SUPPORT_MESSAGES_H
#define LOOPFUZZ_SUPPORT_MESSAGES_H

#include "llvm/Support/JSON.h"

namespace loopfuzz {

/// JSON strings are UTF-8, which a pass's diagnostic need not be.
std::string toJsonText(llvm::StringRef text);

/// The line, with its protocol and its line break.
std::string writeMessage(llvm::json::Object message);

/// To standard output, at once.
void printMessage(llvm::json::Object message);

/// Fails if the line is no message of this build's protocol.
llvm::Expected<llvm::json::Value> parseMessage(llvm::StringRef line);

/// The same, into a type that has a `fromJSON`.
template <typename T>
llvm::Expected<T> readMessage(llvm::StringRef line) {
  llvm::Expected<llvm::json::Value> message = parseMessage(line);
  if (!message)
    return message.takeError();
  llvm::json::Path::Root root("message");
  T result;
  if (!fromJSON(*message, result, root))
    return root.getError();
  return result;
}

/// Reads an enumerator by its `getName`. `last` is the highest of them.
template <typename Enum>
bool readName(const llvm::json::Value &value, Enum &result, Enum last,
              llvm::json::Path path) {
  for (int number = 0; number <= static_cast<int>(last); ++number)
    if (result = Enum(number); value.getAsString() == getName(result))
      return true;
  path.report("unknown name");
  return false;
}

} // namespace loopfuzz

#endif // LOOPFUZZ_SUPPORT_MESSAGES_H
