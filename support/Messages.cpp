#include "support/Messages.h"

#include "support/Error.h"

using namespace llvm;

std::string loopfuzz::toJsonText(StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

std::string loopfuzz::writeMessage(json::Object message) {
  message["protocol"] = LOOPFUZZ_PROTOCOL;
  std::string line;
  raw_string_ostream(line) << json::Value(std::move(message)) << '\n';
  return line;
}

void loopfuzz::printMessage(json::Object message) {
  outs() << writeMessage(std::move(message));
  outs().flush();
}

Expected<json::Value> loopfuzz::parseMessage(StringRef line) {
  Expected<json::Value> message = json::parse(line);
  if (!message)
    return message;
  const json::Object *object = message->getAsObject();
  if (!object || object->getInteger("protocol") != LOOPFUZZ_PROTOCOL)
    return makeError("the message is from another version of loopfuzz");
  return message;
}
