file(GLOB commands CONFIGURE_DEPENDS loopfuzz-case/*.cpp)
loopfuzz_add_program(loopfuzz-case ${commands}
  LINK LoopfuzzMinimizer
       $<TARGET_NAME_IF_EXISTS:LoopfuzzCatalog>
       $<TARGET_NAME_IF_EXISTS:LoopfuzzInterpreter>
       $<TARGET_NAME_IF_EXISTS:LoopfuzzStandalone>
       $<TARGET_NAME_IF_EXISTS:LoopfuzzGenerator>
       $<TARGET_NAME_IF_EXISTS:LoopfuzzMutators>)
