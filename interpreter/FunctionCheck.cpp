#include "interpreter/FunctionCheck.h"

#include "interpreter/Search.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace loopfuzz::interpreter {

using Result = Comparison::Result;

namespace {
class FunctionCheck {
public:
  FunctionCheck(Execution &input, Execution *output, Effort effort,
                Evidence &evidence)
      : input(input), output(output), effort(effort), evidence(evidence),
        arguments(input.code, input.program.arena) {}

  Comparison run();

private:
  Progress visit(const ArgumentSet &set);
  Progress compareRuns(const ArgumentSet &set);
  std::optional<Difference> runOutput(const ArgumentSet &set);
  std::optional<Rule> findExcuse(const ArgumentSet &set);
  bool hasLargeIndex(const ArgumentSet &set);
  bool dependsOnOrder(const ArgumentSet &set);
  void excuse(RuleSet rules, const Difference &found);
  Progress accept(const ArgumentSet &set);
  Progress reject(const ArgumentSet &set, Result result, const Twine &why);
  Witness getWitness(const ArgumentSet &set) const {
    return {input.function, std::make_shared<ArgumentSet>(set), input.fuelUsed};
  }

  Execution &input, *output;
  Effort effort;
  Evidence &evidence;
  Arguments arguments;
  Comparison comparison{Result::Undefined};
  /// Why an output was not compared where its input was defined.
  std::string gap;
  unsigned numGivenUp = 0;
  bool hasDependedOnOrder = false;
  /// The input's blocks that proofs have entered, and the output's.
  llvm::BitVector entered[2];
  std::optional<Program> watchedProgram;
};
} // namespace

static std::optional<Rule> findBreach(const Machine &m, Breach kind) {
  for (Rule rule : m.broken.list())
    if (getEntry(rule).inOutput == kind && !m.settings.waived.has(rule))
      return rule;
  return std::nullopt;
}

/// Runs the output on the set that the input has just run on.
std::optional<Difference> FunctionCheck::runOutput(const ArgumentSet &set) {
  // Tiles, vectors and blocks can be far larger than the work that they hold,
  // so only a loop without a trip count is ever called endless.
  int64_t floor = effort == Effort::Quick || numGivenUp ? 100000 : 3000000;
  Settings settings{std::min<int64_t>(200 * input.fuelUsed + floor, 50000000),
                    16 * input.fuelUsed + 2000,
                    /*order=*/0,
                    /*isOutput=*/true,
                    input.machine.hasLooseFloats,
                    input.machine.broken};
  const Machine &m = output->machine;
  for (; settings.order < 2; ++settings.order) {
    output->run(arguments, set, settings, &input);
    if (m.status == Status::Undefined)
      return Difference{m.symptom, "after the pass, " + m.detail};
    std::optional<Difference> found;
    if (m.hasDefinedEnd())
      found = input.findDifference(*output, Agreement::Refinement);
    if (found && settings.order)
      return Difference{"order-dependent",
                        "when parallel iterations run in reverse, " +
                            found->detail};
    if (std::optional<Rule> rule = findBreach(m, Breach::WrongCode);
        rule && !found)
      return Difference{getEntry(*rule).name,
                        "after the pass, " + m.describeBreach(*rule)};
    if (found || !m.hasDefinedEnd() || !m.orderMatters)
      return found;
  }
  return std::nullopt;
}

bool FunctionCheck::hasLargeIndex(const ArgumentSet &set) {
  if (input.machine.hasLargeIndex)
    return true;
  if (!watchedProgram)
    watchedProgram.emplace(input.program.assumptions).watchesIndices = true;
  Execution watched(*watchedProgram, input.function);
  watched.run(arguments, set, {64 * input.fuelUsed + 1000});
  return watched.machine.hasLargeIndex;
}

bool FunctionCheck::dependsOnOrder(const ArgumentSet &set) {
  // Zeros and extremes can hide from a few orders that a reduction is none.
  if (hasDependedOnOrder && !set.isOrdinary && input.machine.orderMatters)
    return true;
  bool depends = input.dependsOnOrder(arguments, set);
  hasDependedOnOrder |= depends;
  return depends;
}

/// For the rules that only the two runs together can break.
std::optional<Rule> FunctionCheck::findExcuse(const ArgumentSet &set) {
  const Machine &before = input.machine, &after = output->machine;
  bool overflows = after.broken.has(Rule::Overflow) ||
                   (after.wrappedIndices & ~before.wrappedIndices).any();
  if (overflows && hasLargeIndex(set))
    return Rule::LargeIndex;
  if (before.hasLooseFloats && after.broken.has(Rule::FloatRange))
    return Rule::FloatRange;
  if (dependsOnOrder(set))
    return Rule::ParallelOrder;
  return std::nullopt;
}

void FunctionCheck::excuse(RuleSet rules, const Difference &found) {
  const Machine &m = input.machine;
  for (Rule rule : rules.list())
    comparison.excused.try_emplace(
        rule, found.detail + ", where " +
                  (m.broken.has(rule) ? m.describeBreach(rule)
                                      : "it " + getEntry(rule).deed.str()));
}

/// Says why a set proves nothing. That the input may be defined outweighs that
/// it is undefined on other sets.
Progress FunctionCheck::reject(const ArgumentSet &set, Result result,
                               const Twine &why) {
  if (comparison.result != Result::Refines && set.isOrdinary &&
      (comparison.detail.empty() || (comparison.result == Result::Undefined &&
                                     result == Result::Unchecked))) {
    comparison.result = result;
    comparison.detail = why.str();
  }
  return Progress::None;
}

Progress FunctionCheck::accept(const ArgumentSet &set) {
  comparison.result = Result::Refines;
  comparison.detail.clear();
  evidence.dependsOnArguments |=
      llvm::any_of(input.machine.calls,
                   [](const Call &call) { return call.op->getNumResults(); });
  // What came before a failed assertion is not compared.
  if (input.machine.status == Status::Aborted) {
    for (const Execution *side : {&input, output})
      for (Operation *op = side ? side->machine.stoppedAt : nullptr; op;
           op = op->getParentOp())
        evidence.entered.insert(op->getBlock());
    return Progress::PartialProof;
  }
  if (!comparison.witness)
    comparison.witness = getWitness(set);
  if (!output)
    return Progress::Done;
  if (llvm::any_of(set.choices,
                   [](auto &choice) { return choice.fill == Fill::Special; }) &&
      (!evidence.unusual || input.fuelUsed > evidence.unusual->fuel))
    evidence.unusual = getWitness(set);
  entered[0] |= input.machine.entered;
  entered[1] |= output->machine.entered;
  return entered[0].all() && entered[1].all() ? Progress::Proof
                                              : Progress::PartialProof;
}

Progress FunctionCheck::compareRuns(const ArgumentSet &set) {
  const Machine &m = output->machine;
  if (std::optional<Difference> found = runOutput(set)) {
    // Inexact functions give both sides the same results, unless the pass has
    // replaced some. Only then do they get their error.
    if (input.machine.inexactCalls &&
        m.inexactCalls != input.machine.inexactCalls &&
        !input.machine.settings.boundsInexactCalls) {
      input.run(
          arguments, set,
          {.fuel = 2 * input.fuelUsed + 1000, .boundsInexactCalls = true});
      return visit(set);
    }
    if (std::optional<Rule> rule = findExcuse(set)) {
      excuse(*rule, *found);
      return reject(set, Result::Undefined, "it " + getEntry(*rule).deed);
    }
    comparison.result = Result::Differs;
    comparison.symptom = found->symptom;
    comparison.detail = found->detail + printArguments(arguments, set);
    comparison.witness = getWitness(set);
    comparison.undefinedOp =
        m.status == Status::Undefined ? m.stoppedAt : nullptr;
    return Progress::Done;
  }

  std::string why;
  if (!m.hasDefinedEnd())
    why = m.detail;
  else if (std::optional<Rule> rule = findBreach(m, Breach::Unchecked))
    why = m.describeBreach(*rule);
  else if (!input.hasComparableCalls(*output))
    why = "it prints in another form";
  else
    return accept(set);
  numGivenUp += m.status == Status::GaveUp;
  if (gap.empty() && !findExcuse(set))
    gap = "after the pass, " + why + printArguments(arguments, set);
  // Each such run takes all the fuel that it is given.
  constexpr unsigned maxGivenUp = 32;
  return numGivenUp == maxGivenUp
             ? Progress::Done
             : reject(set, Result::Unchecked, "after the pass, " + why);
}

Progress FunctionCheck::visit(const ArgumentSet &set) {
  const Machine &m = input.machine;
  if (!m.hasDefinedEnd())
    return reject(
        set, m.status == Status::GaveUp ? Result::Unchecked : Result::Undefined,
        m.detail);
  if (m.broken) {
    // The output runs only to count what each rule excuses.
    auto rules = m.broken.list();
    if (output && !llvm::all_of(rules, [&](Rule rule) {
          return comparison.excused.count(rule);
        }))
      if (std::optional<Difference> found = runOutput(set))
        excuse(m.broken, *found);
    if (comparison.result == Result::Refines)
      return Progress::None;
    return reject(set,
                  m.broken.has(Rule::Asynchronous) ? Result::Unchecked
                                                   : Result::Undefined,
                  m.describeBreach(rules.front()));
  }
  // Where no difference would count, none being found proves nothing.
  bool addsEvidence =
      comparison.result != Result::Refines || m.entered.test(entered[0]);
  if ((!output || (effort == Effort::Thorough && addsEvidence)) &&
      dependsOnOrder(set)) {
    if (std::optional<Difference> found =
            output ? runOutput(set) : std::nullopt)
      excuse(Rule::ParallelOrder, *found);
    return reject(set, Result::Undefined,
                  "it " + getEntry(Rule::ParallelOrder).deed);
  }
  return output ? compareRuns(set) : accept(set);
}

Comparison FunctionCheck::run() {
  searchArguments(input, output ? &output->code : nullptr, arguments, effort,
                  [&](const ArgumentSet &set) { return visit(set); });
  evidence.dependsOnArguments |= !arguments.types.empty() || arguments.isKernel;
  for (auto [side, blocks] : llvm::zip(std::array{&input, output}, entered))
    for (unsigned number : blocks.set_bits())
      evidence.entered.insert(side->program.blocks[number]);
  if (comparison.result != Result::Differs && !gap.empty()) {
    evidence.hasGap = true;
    comparison.result = Result::Unchecked;
    comparison.detail = gap;
  }
  return std::move(comparison);
}

static std::optional<Unknown> findObstacle(const Execution &execution) {
  FunctionOpInterface function = execution.function;
  if (!execution.program.rejection &&
      (!llvm::all_of(function.getArgumentTypes(), Arguments::canPass) ||
       !llvm::all_of(function.getResultTypes(), Arguments::canPass)))
    return Unknown{"",
                   "it takes or returns a type that the interpreter cannot"};
  return execution.program.rejection;
}

static bool keepsTypes(TypeRange input, TypeRange output) {
  return llvm::equal(input, output, [](Type before, Type after) {
    return before == after || isNormalisedForm(before, after);
  });
}

static bool keepsInterface(Execution &input, Execution &output) {
  return input.function->getName() == output.function->getName() &&
         keepsTypes(input.function.getArgumentTypes(),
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

Comparison checkFunction(const Member &input, Operation *output,
                         const Assumptions &assumptions, Effort effort,
                         Evidence &evidence) {
  Program right(assumptions), wrong(assumptions);
  Execution before(right, cast<FunctionOpInterface>(input.op));
  std::optional<Execution> after;
  std::optional<Unknown> obstacle = findObstacle(before);
  if (output && !obstacle) {
    obstacle =
        findObstacle(after.emplace(wrong, cast<FunctionOpInterface>(output)));
    if (!obstacle && !keepsInterface(before, *after))
      obstacle = {"", "the pass changes its signature, or a public global"};
  }
  Comparison comparison =
      obstacle
          ? Comparison::uncheckedFor(*obstacle)
          : FunctionCheck(before, after ? &*after : nullptr, effort, evidence)
                .run();
  for (const Program *side : {&right, &wrong})
    if (const std::optional<Unknown> &stray = side->strayAttribute)
      evidence.strayAttribute = {stray->name,
                                 input.path + ": " + stray->detail};
  if (comparison.result != Result::Refines)
    comparison.detail.insert(0, input.path + ": ");
  for (auto &[rule, difference] : comparison.excused)
    difference.insert(0, input.path + ": ");
  return comparison;
}

} // namespace loopfuzz::interpreter
