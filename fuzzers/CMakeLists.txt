add_subdirectory(generator)
add_subdirectory(mutators)
