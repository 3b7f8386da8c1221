// The sanitizer runtimes ask the program for these before it starts.

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" const char *__asan_default_options() {
  // The packaged libraries do not unpoison what LLVM's bump allocator poisons
  // in instrumented code. Leaks and mixed ODR checks are not findings.
  return "allow_user_poisoning=0:detect_leaks=0:detect_odr_violation=0:"
         "malloc_context_size=0:quarantine_size_mb=8:"
         "allocator_release_to_os_interval_ms=-1:max_malloc_fill_size=0";
}

extern "C" const char *__ubsan_default_options() {
  return "print_stacktrace=1";
}
// NOLINTEND(bugprone-reserved-identifier)
