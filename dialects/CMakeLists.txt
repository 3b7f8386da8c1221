list(JOIN LOOPFUZZ_MODULES ")\nMODULE(" modules)
file(CONFIGURE OUTPUT List.inc CONTENT "MODULE(${modules})\n")

loopfuzz_add_library(LoopfuzzDialects LINK LoopfuzzExtension)
# Compiled together, a module's files instantiate each op's builders once.
set_target_properties(LoopfuzzDialects PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(folder IN LISTS LOOPFUZZ_MODULE_FOLDERS)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  cmake_path(GET folder FILENAME name)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
  target_sources(LoopfuzzDialects PRIVATE ${sources})
endforeach()
