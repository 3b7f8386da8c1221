#include "harness/interpreter/Refinement.h"

#include "harness/interpreter/Execution.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace loopfuzz;
using namespace loopfuzz::interpreter;
using Result = Comparison::Result;

namespace {
/// The functions of a module, and of the modules in it.
struct Contents {
  explicit Contents(ModuleOp module) { collect(module, ""); }
  void collect(ModuleOp module, const std::string &path);

  /// With the paths by which an input's and an output's are paired.
  SmallVector<std::pair<std::string, func::FuncOp>, 4> functions;
  /// An op that is neither a function nor data nor a transform script.
  Operation *stranger = nullptr;
};

/// Chooses argument sets, and gives each its fuel.
class Search {
public:
  Search(Effort effort, const Execution &input, const Arguments &arguments)
      : isQuick(effort == Effort::Quick), numSets(arguments.countSets(isQuick)),
        fuelPerSet(20000 + 64 * int64_t(input.program.numOps)),
        spareFuel(isQuick ? 0 : 3000000) {}

  bool wants(unsigned set) const {
    if (isQuick && (numProofs >= 4 || numExhausted >= 3 ||
                    (numProofs >= 2 && totalFuel > fuelPerSet / 2)))
      return false;
    return set < numSets;
  }

  /// Runs the input, and says whether it came to a defined end.
  bool run(Execution &input, const Arguments &arguments, unsigned set) {
    input.run(arguments, set, {fuelPerSet + spareFuel});
    totalFuel += input.fuelUsed;
    spareFuel = std::max<int64_t>(0, spareFuel - input.fuelUsed);
    const Machine &m = input.machine;
    numExhausted += m.status == Status::Exhausted;
    if (!m.isFine())
      explain(m.status == Status::Exhausted ? Result::Unchecked
                                            : Result::Undefined,
              m.detail);
    return m.isFine();
  }

  /// Says why a set proves nothing. That the input may be defined outweighs
  /// that it is undefined on other sets.
  void explain(Result result, const Twine &why) {
    if (verdict.detail.empty() ||
        (verdict.result == Result::Undefined && result == Result::Unchecked))
      verdict = {result, "", why.str()};
  }

  void accept(const Execution &input, unsigned set) {
    bool isProof = !input.machine.doubtful;
    if (verdict.result != Result::Refines)
      verdict = {Result::Refines, "", "compared"};
    if (isProof && numProofs++ == 0)
      verdict.witness = Witness{input.function, set, input.fuelUsed};
  }

  Comparison finish(func::FuncOp function) {
    verdict.detail =
        verdict.result == Result::Refines
            ? ""
            : ("@" + function.getName() + ": " + verdict.detail).str();
    return std::move(verdict);
  }

  unsigned numProofs = 0;

private:
  bool isQuick;
  unsigned numSets, numExhausted = 0;
  int64_t fuelPerSet, spareFuel, totalFuel = 0;
  Comparison verdict{Result::Undefined};
};
} // namespace

void Contents::collect(ModuleOp module, const std::string &path) {
  unsigned numNested = 0;
  for (Operation &op : *module.getBody()) {
    if (auto function = dyn_cast<func::FuncOp>(op))
      functions.emplace_back(path + function.getName().str(), function);
    else if (auto nested = dyn_cast<ModuleOp>(op))
      collect(nested,
              path +
                  nested.getName().value_or(std::to_string(numNested++)).str() +
                  "::");
    else if (!stranger && !isa<memref::GlobalOp>(op) &&
             op.getName().getStringRef() != "gpu.module" &&
             op.getName().getDialectNamespace() != "transform")
      stranger = &op;
  }
}

static Comparison unchecked(const Twine &why) {
  return {Result::Unchecked, "", why.str()};
}

static Comparison meetStranger(Operation *op) {
  return unchecked("the interpreter does not know '" +
                   op->getName().getStringRef() + "' outside a function");
}

static std::optional<Comparison> checkRunnable(const Execution &execution) {
  if (!execution.program.rejection.empty())
    return unchecked(execution.program.rejection);
  func::FuncOp function = execution.function;
  if (!llvm::all_of(function.getArgumentTypes(), Arguments::canPass) ||
      !llvm::all_of(function.getResultTypes(), Arguments::canPass))
    return unchecked("@" + function.getName() +
                     " takes or returns a type that the interpreter cannot");
  return std::nullopt;
}

static bool keepsTypes(TypeRange input, TypeRange output) {
  return llvm::equal(input, output, [](Type before, Type after) {
    return before == after || isNormalisedForm(before, after);
  });
}

static bool keepsInterface(Execution &input, Execution &output) {
  return keepsTypes(input.function.getArgumentTypes(),
                    output.function.getArgumentTypes()) &&
         keepsTypes(input.function.getResultTypes(),
                    output.function.getResultTypes()) &&
         llvm::equal(input.globals, output.globals,
                     [](Operation *first, Operation *second) {
                       auto before = cast<memref::GlobalOp>(first);
                       auto after = cast<memref::GlobalOp>(second);
                       return before.getSymName() == after.getSymName() &&
                              before.getType() == after.getType();
                     });
}

/// Runs the output on the set that the input has just run on. Without a
/// difference, the output's machine tells whether the two were compared.
static std::optional<Difference> runOutput(const Execution &input,
                                           Execution &output,
                                           const Arguments &arguments,
                                           unsigned set) {
  // Tiles, vectors and blocks can be far larger than the work that they hold,
  // so only a loop without a trip count is ever called endless.
  Settings settings{std::min<int64_t>(200 * input.fuelUsed + 100000, 50000000),
                    16 * input.fuelUsed + 2000, 0, true};
  Agreement agreement = input.program.assumptions.reassociatesFloats
                            ? Agreement::RefinementUpToZeros
                            : Agreement::Refinement;
  const Machine &m = output.machine;
  for (; settings.order < 2; ++settings.order) {
    output.run(arguments, set, settings, &input);
    if (m.status == Status::Undefined)
      return Difference{m.symptom, "after the pass, " + m.detail};
    if (!m.isFine())
      break;
    std::optional<Difference> found = input.findDifference(output, agreement);
    if (found && settings.order)
      return Difference{"order-dependent",
                        "when parallel iterations run in reverse, " +
                            found->detail};
    if (found || !m.orderMatters)
      return found;
  }
  return std::nullopt;
}

static Comparison compareFunctions(Execution &input, Execution &output,
                                   Effort effort) {
  for (const Execution *side : {&input, &output})
    if (std::optional<Comparison> problem = checkRunnable(*side))
      return *problem;
  func::FuncOp function = input.function;
  if (!keepsInterface(input, output))
    return unchecked("the pass changes the signature of @" +
                     function.getName() + ", or a public global");
  Arguments arguments(function.getArgumentTypes(), input.code.constants,
                      input.program.arena);
  Search search(effort, input, arguments);
  for (unsigned set = 0; search.wants(set); ++set) {
    if (!search.run(input, arguments, set))
      continue;
    std::optional<Difference> found = runOutput(input, output, arguments, set);
    if (!found && output.machine.isFine())
      search.accept(input, set);
    else if (!found)
      search.explain(Result::Unchecked,
                     "after the pass, " + output.machine.detail);
    else if (input.machine.doubtful)
      search.explain(Result::Undefined, "it does what a pass may rule out");
    else if (input.dependsOnOrder(arguments, set))
      search.explain(Result::Undefined,
                     "its result depends on the order of parallel iterations");
    else
      return {Result::Differs, found->symptom.str(),
              ("@" + function.getName() + ": " + found->detail +
               printArguments(arguments, set))
                  .str(),
              Witness{function, set, input.fuelUsed}};
  }
  return search.finish(function);
}

static Comparison checkFunction(Execution &input, Effort effort) {
  if (std::optional<Comparison> problem = checkRunnable(input))
    return *problem;
  Arguments arguments(input.function.getArgumentTypes(), input.code.constants,
                      input.program.arena);
  Search search(effort, input, arguments);
  for (unsigned set = 0; search.wants(set) && !search.numProofs; ++set) {
    if (!search.run(input, arguments, set))
      continue;
    if (!input.machine.doubtful && input.dependsOnOrder(arguments, set))
      search.explain(Result::Undefined,
                     "its result depends on the order of parallel iterations");
    else
      search.accept(input, set);
  }
  return search.finish(input.function);
}

/// Keeps whichever comes first in `precedence`, and of two that refine, the one
/// whose witness did more work.
static void merge(std::optional<Comparison> &total, Comparison next,
                  ArrayRef<Result> precedence) {
  auto getRank = [&](const Comparison &comparison) {
    return std::pair(llvm::find(precedence, comparison.result),
                     comparison.witness ? -comparison.witness->fuel : 1);
  };
  if (!total || getRank(next) < getRank(*total))
    total = std::move(next);
}

Comparison loopfuzz::compare(ModuleOp input, ModuleOp output,
                             const Assumptions &assumptions, Effort effort) {
  Contents before(input), after(output);
  if (Operation *stranger = before.stranger ? before.stranger : after.stranger)
    return meetStranger(stranger);
  llvm::StringMap<func::FuncOp> twins;
  for (auto &[path, function] : after.functions)
    twins[path] = function;
  for (auto &[path, function] : before.functions)
    if (func::FuncOp twin = twins.lookup(path);
        twin && function.isExternal() &&
        twin.getFunctionType() != function.getFunctionType())
      return unchecked("the pass changes the signature of @" + path);

  Program right(assumptions), wrong(assumptions);
  std::optional<Comparison> total;
  for (auto &[path, function] : before.functions) {
    func::FuncOp twin = twins.lookup(path);
    if (function.isExternal() ||
        (!function.isPublic() &&
         (assumptions.changesPrivateFunctions || !twin)))
      continue;
    Comparison next = unchecked("the pass removes @" + path);
    if (twin && !twin.isExternal()) {
      Execution first(right, function), second(wrong, twin);
      next = compareFunctions(first, second, effort);
    }
    if (next.result == Result::Differs)
      return next;
    merge(total, std::move(next),
          {Result::Unchecked, Result::Refines, Result::Undefined});
  }
  return total.value_or(unchecked("there is no public function to run"));
}

Comparison loopfuzz::checkDefined(ModuleOp module, Effort effort) {
  Contents contents(module);
  if (contents.stranger)
    return meetStranger(contents.stranger);
  bool hasPublic = llvm::any_of(
      contents.functions, [](auto &entry) { return entry.second.isPublic(); });
  Assumptions assumptions;
  assumptions.distributesForalls = true;
  Program program(assumptions);
  std::optional<Comparison> total;
  for (auto &[path, function] : contents.functions) {
    if (function.isExternal() || (hasPublic && !function.isPublic()))
      continue;
    Execution execution(program, function);
    merge(total, checkFunction(execution, effort),
          {Result::Undefined, Result::Unchecked, Result::Refines});
  }
  return total.value_or(unchecked("there is no function to run"));
}
