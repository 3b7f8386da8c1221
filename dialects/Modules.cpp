#include "dialects/Modules.h"

#include "extension/Fuzzer.h"

void loopfuzz::loadModules() {
  static Fuzzer &fuzzer = *new Fuzzer;
#define MODULE(Name) add##Name##Module(fuzzer);
#include "dialects/List.inc"
#undef MODULE
  setUpFuzzer(fuzzer);
  fuzzer.checkPasses();
}
