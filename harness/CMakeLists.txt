loopfuzz_add_library(LoopfuzzCase
  Case.cpp Context.cpp Files.cpp Pipeline.cpp versions/Respelling.cpp
  LINK LoopfuzzPassesInstrumented
       MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses
       MLIRToLLVMIRTranslationRegistration MLIRParser MLIRPass)

add_subdirectory(catalog)
add_subdirectory(interpreter)
add_subdirectory(standalone)

loopfuzz_add_library(LoopfuzzHarness
  Checker.cpp Outcome.cpp
  oracles/Crash.cpp oracles/Disguise.cpp oracles/Hang.cpp oracles/InvalidIR.cpp
  oracles/Miscompile.cpp oracles/MissedRaise.cpp oracles/Nondeterministic.cpp
  oracles/UnloadedDialect.cpp
  runner/BuiltinRunner.cpp runner/ToolLog.cpp runner/ToolRunner.cpp
  sandbox/Counters.cpp sandbox/Process.cpp sandbox/Sandbox.cpp sandbox/Trap.cpp
  signatures/Effect.cpp signatures/Message.cpp signatures/Probes.cpp
  signatures/Signature.cpp signatures/Stack.cpp
  LINK LoopfuzzCase LoopfuzzCatalog LoopfuzzInterpreter)
