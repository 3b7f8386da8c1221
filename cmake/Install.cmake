# `cmake --install`, and the Debian package.

# Laid out as a built checkout, so that the command finds all things in one way.
set(root lib/loopfuzz)
set(staged "${PROJECT_BINARY_DIR}/to-install")

install(FILES CMakeLists.txt DESTINATION ${root})
install(DIRECTORY ${LOOPFUZZ_FOLDERS} cmake corpus python regressions
        DESTINATION ${root} USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE PATTERN lit.cfg.py EXCLUDE)
install(PROGRAMS ci/check-llvm-build.sh ci/common.sh ci/fetch-mlir.sh ci/private-apt.sh ci/setup.sh
        DESTINATION ${root}/ci)
install(FILES CHANGELOG.md LICENSE README.md DESTINATION share/doc/loopfuzz)
install(FILES LICENSE DESTINATION share/doc/loopfuzz RENAME copyright)
install(DIRECTORY docs examples DESTINATION share/doc/loopfuzz PATTERN build EXCLUDE)

# Never stripped: signatures come from the program's own symbols and debug information.
install(PROGRAMS $<TARGET_FILE:loopfuzz-case> DESTINATION ${root}/build/bin)
install(FILES $<TARGET_FILE:LoopfuzzPasses> "${INSTRUMENTED_DIR}/uncounted.txt"
        DESTINATION ${root}/build/lib)

loopfuzz_lay_out("${staged}/${root}/build" ROOT ../.. BUILD .. NAMES ${LOOPFUZZ_OTHER_NAMES})
file(MAKE_DIRECTORY "${staged}/bin")
foreach(name loopfuzz ${LOOPFUZZ_OTHER_NAMES})
  file(CREATE_LINK ../${root}/build/bin/${name} "${staged}/bin/${name}" SYMBOLIC)
endforeach()
file(CONFIGURE OUTPUT "${staged}/${root}/INSTALLED"
     CONTENT "This folder is an installation, which loopfuzz does not write to.\n")
file(CONFIGURE OUTPUT "${staged}/include/loopfuzz/Fuzzer.h"
     CONTENT "#include \"extension/Fuzzer.h\"\n")
file(CONFIGURE OUTPUT "${staged}/include/loopfuzz/Dialect.h"
     CONTENT "#include \"extension/Dialect.h\"\n")
file(CONFIGURE OUTPUT "${staged}/share/bash-completion/completions/loopfuzz"
     CONTENT "eval \"$(register-python-argcomplete loopfuzz)\"\n")
configure_file(cmake/LoopfuzzConfig.cmake.in "${staged}/lib/cmake/Loopfuzz/LoopfuzzConfig.cmake" @ONLY)
include(CMakePackageConfigHelpers)
write_basic_package_version_file("${staged}/lib/cmake/Loopfuzz/LoopfuzzConfigVersion.cmake"
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY "${staged}/" DESTINATION . USE_SOURCE_PERMISSIONS)

# Other projects' fuzzers link every library that loopfuzz-case does.
set(libraries "")
set(pending LoopfuzzCommands LoopfuzzSanitizerDefaults)
while(pending)
  list(POP_FRONT pending library)
  if(NOT library IN_LIST libraries)
    list(APPEND libraries ${library})
    get_property(linked TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
    string(REGEX MATCHALL "Loopfuzz[A-Za-z]+" linked "${linked}")
    list(APPEND pending ${linked})
  endif()
endwhile()
install(TARGETS ${libraries} EXPORT LoopfuzzTargets
        ARCHIVE DESTINATION ${root}/build/lib OBJECTS DESTINATION ${root}/build/lib)
install(EXPORT LoopfuzzTargets DESTINATION lib/cmake/Loopfuzz)

set(at @)
configure_file(cmake/FinishInstall.cmake.in FinishInstall.cmake @ONLY)
install(SCRIPT "${PROJECT_BINARY_DIR}/FinishInstall.cmake")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME loopfuzz)
set(CPACK_PACKAGE_CONTACT "The loopfuzz maintainers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "fuzzer and crash-regression harness for MLIR's passes")
set(CPACK_PACKAGE_DESCRIPTION "Finds crashes and wrong code in MLIR's affine, memref, scf and GPU-mapping
passes, or in your own, and reduces each finding to a lit test.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_POST_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/FinishPackage.cmake")
set(llvm ${LLVM_VERSION_MAJOR})
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS
  "libc6 (>= 2.36)" libgcc-s1 "libstdc++6 (>= 12)" "libllvm${llvm} (>= 1:${LLVM_PACKAGE_VERSION}~)"
  libmlir-${llvm} llvm-${llvm} llvm-${llvm}-tools mlir-${llvm}-tools
  "python3 (>= 3.11)" python3-argcomplete python3-jinja2 python3-markdown-it python3-rich)
# For `gate --patch` and loopfuzz_add_fuzzer.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS
  clang-${llvm} "cmake (>= 3.25)" dpkg-dev libclang-rt-${llvm}-dev libmlir-${llvm}-dev lld-${llvm}
  llvm-${llvm}-dev ninja-build patch xz-utils)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS bash-completion)
include(CPack)
