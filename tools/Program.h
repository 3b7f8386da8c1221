#ifndef LOOPFUZZ_TOOLS_PROGRAM_H
#define LOOPFUZZ_TOOLS_PROGRAM_H

namespace loopfuzz {

/// The `main` of loopfuzz-case, and that of loopfuzz-opt.
int runCaseTool(int argc, char **argv);
int runOptTool(int argc, char **argv);

} // namespace loopfuzz

#endif // LOOPFUZZ_TOOLS_PROGRAM_H
