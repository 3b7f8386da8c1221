#ifndef LOOPFUZZ_FUZZERS_GENERATOR_INTEGEROPS_H
#define LOOPFUZZ_FUZZERS_GENERATOR_INTEGEROPS_H

#include "llvm/ADT/StringRef.h"

namespace loopfuzz {

/// The same op in the arith and in the index dialect.
inline constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral>
    integerOps[] = {{"addi", "add"},
                    {"subi", "sub"},
                    {"muli", "mul"},
                    {"andi", "and"},
                    {"ori", "or"},
                    {"xori", "xor"},
                    {"minsi", "mins"},
                    {"maxsi", "maxs"},
                    {"minui", "minu"},
                    {"maxui", "maxu"},
                    {"shli", "shl"},
                    {"shrsi", "shrs"},
                    {"shrui", "shru"},
                    {"divsi", "divs"},
                    {"divui", "divu"},
                    {"remsi", "rems"},
                    {"remui", "remu"},
                    {"ceildivsi", "ceildivs"},
                    {"ceildivui", "ceildivu"},
                    {"floordivsi", "floordivs"}};

inline bool isDivision(llvm::StringRef name) {
  return name.contains("div") || name.contains("rem");
}

} // namespace loopfuzz

#endif // LOOPFUZZ_FUZZERS_GENERATOR_INTEGEROPS_H
