# CPack counts each link to the program as a copy of it, so apt would ask for ten times the room.

set(unpacked "${CPACK_PACKAGE_FILES}.unpacked")
set(strictly COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND dpkg-deb --raw-extract "${CPACK_PACKAGE_FILES}" "${unpacked}" ${strictly})
execute_process(COMMAND du -sk --apparent-size usr WORKING_DIRECTORY "${unpacked}"
                OUTPUT_VARIABLE size ${strictly})
string(REGEX MATCH "^[0-9]+" size "${size}")
file(READ "${unpacked}/DEBIAN/control" control)
string(REGEX REPLACE "Installed-Size: [0-9]+" "Installed-Size: ${size}" control "${control}")
file(WRITE "${unpacked}/DEBIAN/control" "${control}")
execute_process(COMMAND dpkg-deb --build --root-owner-group -Zzstd "${unpacked}"
                        "${CPACK_PACKAGE_FILES}" OUTPUT_QUIET ${strictly})
file(REMOVE_RECURSE "${unpacked}")
