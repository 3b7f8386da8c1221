#include "catalog/Feature.h"

using namespace loopfuzz;

#define FEATURE(name) const Feature Feature::name;
#include "catalog/Features.def"
