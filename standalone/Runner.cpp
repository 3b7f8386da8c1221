#include "standalone/Runner.h"

#include "catalog/Catalog.h"
#include "standalone/Driver.h"
#include "standalone/Launches.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace loopfuzz;
using namespace loopfuzz::interpreter;
using llvm::formatv;

/// As much as any run that gave a witness had.
static constexpr int64_t ampleFuel = 50000000;

static bool canBeRead(const Observation &observation) {
  if (!Driver::canHandle(observation.type))
    return false;
  return !isa<ShapedType>(observation.type) ||
         (observation.value.isDefined() &&
          !(observation.view && observation.view->buffer->freed));
}

static std::string predictValue(Type type, Val value) {
  ScalarType scalar = ScalarType::get(type);
  ArrayRef<Val> elements = value;
  if (isa<ShapedType>(type) && value.isDefined())
    elements = value.aggregate->elements;
  auto vector = dyn_cast<VectorType>(type);
  size_t copies = vector && !value.isDefined() ? vector.getNumElements() : 1;
  std::string text;
  for (Val element : elements)
    for (size_t i = 0; i < copies; ++i)
      text += element.isDefined() && element.error == 0
                  ? " " + scalar.print(element)
                  : " ?";
  return text;
}

/// `input` decides what the program reads.
static std::string predictOutput(const Execution &execution,
                                 const Execution &input) {
  SmallVector<std::string> lines;
  for (const Call &call : execution.machine.calls) {
    lines.push_back(("call @" + call.name + ":").str());
    for (auto [type, value] :
         llvm::zip(call.op->getOperandTypes(), call.operands))
      lines.back() += predictValue(type, value);
  }
  for (auto [own, right] :
       llvm::zip(execution.observations, input.observations))
    if (canBeRead(right))
      lines.push_back(own.getName() + ":" + predictValue(own.type, own.value));
  return llvm::join(lines, "\n");
}

/// The first op of the module for which stock MLIR has no way to the CPU.
static std::string findObstacle(ModuleOp module) {
  std::string obstacle;
  module.walk<WalkOrder::PreOrder>([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    auto global = dyn_cast<memref::GlobalOp>(op);
    if (name.starts_with("gpu.launch") || name == "gpu.module")
      obstacle = "a GPU launch needs a GPU";
    else if (name.starts_with("gpu.") || name.contains(".dma_"))
      obstacle = ("'" + name + "' has no lowering for the CPU").str();
    else if (name == "vector.print" || (global && global.isExternal()))
      obstacle = ("'" + name + "' needs more than the program").str();
    return obstacle.empty() ? WalkResult::advance() : WalkResult::interrupt();
  });
  return obstacle;
}

/// Prints the module's ops, and has the driver define its external functions.
static std::string printProgram(ModuleOp input, StringRef prefix,
                                Driver &driver) {
  OwningOpRef<ModuleOp> module = input.clone();
  SmallVector<std::pair<func::FuncOp, StringRef>> externals;
  for (auto symbol : module->getOps<SymbolOpInterface>()) {
    StringRef name = symbol.getName();
    auto function = dyn_cast<func::FuncOp>(*symbol);
    if (function && function.isExternal() &&
        llvm::all_of(function.getArgumentTypes(), Driver::canHandle) &&
        llvm::all_of(function.getResultTypes(), [](Type type) {
          return type.isSignlessIntOrIndexOrFloat();
        }))
      externals.emplace_back(function, name);
    if (prefix.empty() || !symbol.getNameAttr())
      continue;
    auto renamed = StringAttr::get(input.getContext(), prefix + name);
    (void)symbol.replaceAllSymbolUses(renamed, *module);
    SymbolTable::setSymbolName(symbol, renamed);
  }
  for (auto [function, name] : externals) {
    driver.defineExternal(function, name);
    function.erase();
  }
  std::string text;
  llvm::raw_string_ostream os(text);
  for (Operation &op : *module->getBody()) {
    op.print(os, OpPrintingFlags().assumeVerified().useLocalScope());
    os << "\n";
  }
  return text;
}

static void writeCall(Driver &driver, const Execution &input,
                      const Arguments &arguments, const ArgumentSet &set,
                      StringRef prefix) {
  using Kind = Observation::Kind;
  auto function = cast<func::FuncOp>(input.code.op);
  auto getSymbol = [&](Operation *op) {
    return printSymbol(StringAttr::get(
        op->getContext(), prefix + SymbolTable::getSymbolName(op).strref()));
  };
  driver.open(formatv("func.func @{0}loopfuzz_call()", prefix));
  SmallVector<std::string> values;
  Machine m;
  for (auto [position, type] : llvm::enumerate(arguments.types)) {
    m.reset({ampleFuel});
    bool isFreed =
        llvm::any_of(input.observations, [&, at = position](auto &o) {
          return o.kind == Kind::Argument && o.position == at &&
                 o.view->buffer->freed;
        });
    values.push_back(
        driver.makeArgument(type, arguments.make(m, set, position), isFreed));
  }
  unsigned numResults = function.getNumResults();
  driver.addLine(
      formatv("{0}func.call {1}({2}) : {3}",
              numResults ? formatv("%results:{0} = ", numResults).str() : "",
              getSymbol(function), llvm::join(values, ", "),
              function.getFunctionType()));
  for (const Observation &seen : input.observations) {
    if (!canBeRead(seen))
      continue;
    driver.printLabel(seen.getName() + ":");
    if (seen.kind == Kind::Result)
      driver.printValue(seen.type, formatv("%results#{0}", seen.position));
    else if (seen.kind == Kind::Argument)
      driver.printValue(seen.type, values[seen.position]);
    else
      driver.printValue(seen.type, driver.addValue(formatv(
                                       "memref.get_global {0} : {1}",
                                       getSymbol(seen.global), seen.type)));
  }
  driver.addLine("return");
  driver.close();
}

/// Predicts the wrong output, or says why there is none to show.
static void predictWrongSide(RunnerPart &part, ModuleOp module,
                             const Execution &input, const Arguments &arguments,
                             const ArgumentSet &set) {
  auto function = cast<func::FuncOp>(input.code.op);
  Program program(input.program.assumptions);
  Execution output(program,
                   module.lookupSymbol<func::FuncOp>(function.getName()));
  output.run(
      arguments, set,
      {.fuel = ampleFuel / 10, .isOutput = true, .boundsInexactCalls = true},
      &input);
  if (output.machine.isFine())
    part.wrongOutput = predictOutput(output, input);
  StringRef symptom = part.comparison.symptom;
  if (part.obstacle.empty())
    part.obstacle = findObstacle(module);
  if (symptom.ends_with("race") || symptom == "order-dependent")
    part.obstacle = "a race does not show in a sequential run";
}

/// Memory spaces mean nothing on a CPU, and their lowering is incomplete.
static OwningOpRef<ModuleOp> withoutMemorySpaces(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType::Builder(type).setMemorySpace({});
  });
  replacer.addReplacement([](UnrankedMemRefType type) -> Type {
    return UnrankedMemRefType::get(type.getElementType(), Attribute());
  });
  replacer.recursivelyReplaceElementsIn(*copy, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  return copy;
}

static OwningOpRef<ModuleOp> cloneForCpu(ModuleOp module) {
  return findObstacle(module).empty() ? withoutMemorySpaces(module)
                                      : module.clone();
}

/// Writes `program`, and a call of it as the witness has it. If there is a
/// `wrongOutput`, it predicts what that prints too.
static void writePart(RunnerPart &part, ModuleOp program,
                      const Witness &witness, const Assumptions &assumptions,
                      ModuleOp wrongOutput) {
  auto function = dyn_cast<func::FuncOp>(witness.function);
  if (!function || function->getParentOp()->getParentOp()) {
    part.obstacle = "the function is in a nested module";
    return;
  }
  if (!llvm::all_of(function.getArgumentTypes(), Driver::canHandle) ||
      !llvm::all_of(function.getResultTypes(), Driver::canHandle)) {
    part.obstacle = "the function's signature has no lowering that a call can "
                    "be written for";
    return;
  }

  const ArgumentSet &set = *witness.arguments;
  Program decoded(assumptions);
  Execution execution(decoded, function);
  Arguments arguments(execution.code, decoded.arena);
  // The C library that mlir-runner calls may round otherwise.
  execution.run(arguments, set,
                {.fuel = ampleFuel, .boundsInexactCalls = true});
  if (!execution.machine.isFine()) {
    part.obstacle = execution.machine.status == Status::Aborted
                        ? "the input rightly aborts, and prints nothing"
                        : "what the input does depends on the rounding of an "
                          "inexact function";
    return;
  }
  part.rightOutput = predictOutput(execution, execution);
  part.obstacle = findObstacle(program);
  if (wrongOutput)
    predictWrongSide(part, wrongOutput, execution, arguments, set);

  Driver driver(part.prefix);
  part.ir = printProgram(program, part.prefix, driver);
  writeCall(driver, execution, arguments, set, part.prefix);
  part.ir += "\n" + driver.str();
}

static constexpr StringLiteral noWitness =
    "no arguments are known on which the input is defined";

RunnerPart loopfuzz::makeRunnerPart(ModuleOp givenInput, ModuleOp givenOutput,
                                    ArrayRef<PassCall> passes) {
  bool staysOnCpu = !givenOutput || findObstacle(givenOutput).empty();
  OwningOpRef<ModuleOp> ownInput =
      staysOnCpu ? cloneForCpu(givenInput) : givenInput.clone();
  OwningOpRef<ModuleOp> ownOutput =
      givenOutput ? cloneForCpu(givenOutput) : nullptr;
  ModuleOp input = *ownInput, output = *ownOutput;
  Assumptions assumptions = gatherAssumptions(input, passes);
  RunnerPart part;
  if (output)
    part.comparison = compare(input, output, assumptions, Effort::Thorough);
  bool differs =
      output && part.comparison.result == Comparison::Result::Differs;
  if (!differs) {
    part.comparison = checkDefined(input, Effort::Thorough);
    assumptions = {.distributesForalls = true};
  }
  if (std::optional<Witness> witness =
          std::exchange(part.comparison.witness, {}))
    writePart(part, input, *witness, assumptions, differs ? output : nullptr);
  else
    part.obstacle = differs ? "no call shows it" : noWitness;
  return part;
}

RunnerPart loopfuzz::makeTrialPart(ModuleOp input, ModuleOp output,
                                   ArrayRef<PassCall> passes, Trial trial,
                                   StringRef prefix) {
  OwningOpRef<ModuleOp> ownInput = withoutMemorySpaces(input);
  OwningOpRef<ModuleOp> ownOutput =
      withoutMemorySpaces(output ? output : input);
  Assumptions assumptions =
      gatherAssumptions(*ownInput, output ? passes : ArrayRef<PassCall>());
  OwningOpRef<ModuleOp> program =
      (trial.runsOutput ? ownOutput : ownInput)->clone();
  replaceLaunchesByLoops(*program);
  RunnerPart part{.prefix = prefix.str()};
  if (std::optional<Witness> witness =
          findWitness(*ownInput, *ownOutput, assumptions, trial.isUnusual))
    writePart(part, *program, *witness, assumptions, nullptr);
  else
    part.obstacle = noWitness;
  return part;
}

std::string loopfuzz::joinRunnerParts(ArrayRef<RunnerPart> parts) {
  std::string text;
  Driver driver("end_");
  driver.open(formatv("func.func @{0}()", runnerEntryPoint));
  for (const RunnerPart &part : parts) {
    // One part that cannot be lowered would stop the others.
    if (part.ir.empty() || (parts.size() > 1 && !part.obstacle.empty()))
      continue;
    text += part.ir;
    driver.addLine(
        formatv("func.call @{0}loopfuzz_call() : () -> ()", part.prefix));
    driver.printLabel(parts.size() > 1 ? runnerSeparator.data() : "");
  }
  driver.addLine("return");
  driver.close();
  text += driver.str() + Driver::printers;
  if (StringRef(text).contains("transform.named_sequence"))
    return "module attributes {transform.with_named_sequence} {\n" + text +
           "}\n";
  return text;
}
