// Runs the pipelines of the cases whose paths are on standard input, for the
// line counts that this leaves. `loopfuzz report --coverage` compiles it.

#include "dialects/Modules.h"
#include "ir/Case.h"
#include "ir/Context.h"
#include "support/Limits.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

#include <iostream>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace loopfuzz;

static void replay(const std::string &path, mlir::MLIRContext &context) {
  auto input = llvm::expectedToOptional(Case::read(path, limits::fileBytes));
  if (!input)
    return;
  auto module = llvm::expectedToOptional(parseModule(input->ir, context));
  auto passes = mlir::parsePassPipeline(printPipeline(input->pipeline));
  if (!module || mlir::failed(passes))
    return;
  auto manager = mlir::PassManager::on<mlir::ModuleOp>(&context);
  static_cast<mlir::OpPassManager &>(manager) = std::move(*passes);
  (void)manager.run(**module);
}

int main() {
  std::vector<std::string> paths;
  for (std::string path; std::getline(std::cin, path, '\0');)
    paths.push_back(path);
  loadModules();
  auto context = makeContext();
  const rlimit noCore = {0, 0}, twoGiB = {2UL << 30, 2UL << 30};
  setrlimit(RLIMIT_CORE, &noCore);
  setrlimit(RLIMIT_DATA, &twoGiB);

  // When a case crashes or hangs, the next worker goes on behind it.
  auto &next = *static_cast<size_t *>(mmap(nullptr, sizeof(size_t),
                                           PROT_READ | PROT_WRITE,
                                           MAP_SHARED | MAP_ANONYMOUS, -1, 0));
  while (next < paths.size()) {
    pid_t worker = fork();
    if (worker != 0) {
      if (worker < 0 || waitpid(worker, nullptr, 0) < 0)
        return 1;
      continue;
    }
    while (next < paths.size()) {
      const itimerval limit = {{0, 0}, {0, 500'000}};
      setitimer(ITIMER_PROF, &limit, nullptr);
      replay(paths[next++], *context);
    }
    _exit(0);
  }
}
