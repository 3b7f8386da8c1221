#include "SingleTrip.h"
#include <loopfuzz/Fuzzer.h>

void loopfuzz::setUpFuzzer(Fuzzer &fuzzer) {
  fuzzer.addPass(createSingleTripPass, {Feature::ScfFor});
}
