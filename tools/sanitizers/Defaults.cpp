// The sanitizer runtimes ask the program for these before it starts.

// NOLINTBEGIN(bugprone-reserved-identifier)
// The packaged libraries do not unpoison what LLVM's bump allocator poisons in
// instrumented code. Leaks and mixed ODR checks are not findings. Each new
// worker has to copy every page of the quarantine, which also crowds the cache,
// and this one still holds what most executions free.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_leaks=0:detect_odr_violation=0:"
         "malloc_context_size=0:max_malloc_fill_size=0:"
         "quarantine_size_mb=2:thread_local_quarantine_size_kb=128:"
         "allocator_release_to_os_interval_ms=-1";
}

extern "C" const char *__ubsan_default_options() {
  return "print_stacktrace=1";
}
// NOLINTEND(bugprone-reserved-identifier)
