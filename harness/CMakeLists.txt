loopfuzz_add_library(LoopfuzzCase
  Case.cpp Context.cpp Pipeline.cpp
  LINK LoopfuzzPassesInstrumented
       MLIRRegisterAllDialects MLIRRegisterAllExtensions MLIRRegisterAllPasses
       MLIRToLLVMIRTranslationRegistration MLIRParser MLIRPass)

add_subdirectory(catalog)
add_subdirectory(interpreter)
add_subdirectory(standalone)
