#include "interpreter/Refinement.h"

#include "interpreter/FunctionCheck.h"
#include "interpreter/Machine.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace loopfuzz;
using namespace loopfuzz::interpreter;
using Result = Comparison::Result;

static Comparison unchecked(const Twine &why, StringRef symptom = "") {
  return {Result::Unchecked, symptom.str(), why.str()};
}

static Comparison describeForeign(const Member &member) {
  std::string name = member.op->getName().getStringRef().str();
  return Comparison::uncheckedFor({name, "the interpreter does not know '" +
                                             name + "' outside a function"});
}

/// Keeps the worse result, and of two that refine, the one whose witness did
/// more work.
static void merge(Comparison &total, Comparison next) {
  auto getRank = [](const Comparison &comparison) {
    constexpr Result worstFirst[] = {Result::Differs, Result::Unchecked,
                                     Result::Undefined, Result::Refines};
    return std::tuple(llvm::find(worstFirst, comparison.result) - worstFirst,
                      comparison.symptom == partlyCompared,
                      comparison.witness ? -comparison.witness->fuel : 1);
  };
  if (getRank(next) < getRank(total))
    std::swap(total, next);
  total.excused.merge(next.excused);
}

/// Checks that the members for which `isRun` holds are defined.
static Comparison checkAllDefined(const Members &members,
                                  function_ref<bool(const Member &)> isRun,
                                  const Assumptions &assumptions,
                                  Effort effort) {
  Comparison total{Result::Refines};
  Evidence evidence;
  for (const Member &member : members)
    if (member.isForeign())
      merge(total, describeForeign(member));
    else if (isRun(member))
      merge(total,
            checkFunction(member, nullptr, assumptions, effort, evidence));
  if (llvm::none_of(members, isRun))
    merge(total, unchecked("there is no public function to run"));
  if (total.result == Result::Refines && evidence.strayAttribute)
    merge(total, Comparison::uncheckedFor(*evidence.strayAttribute,
                                          withStrayAttribute));
  return total;
}

Comparison loopfuzz::checkDefined(ModuleOp module, Effort effort) {
  Members members = listMembers(module);
  bool hasPublic = llvm::any_of(members, [](const Member &member) {
    return member.hasCode() && member.isPublic();
  });
  Assumptions assumptions;
  assumptions.distributesForalls = true;
  return checkAllDefined(
      members,
      [&](const Member &member) {
        return member.hasCode() && (member.isPublic() || !hasPublic);
      },
      assumptions, effort);
}

namespace {
class ModuleCheck {
public:
  ModuleCheck(ModuleOp input, ModuleOp output, const Assumptions &assumptions)
      : before(listMembers(input)), after(listMembers(output)),
        assumptions(assumptions) {
    pairMembers(before, after);
  }

  Comparison run(Effort effort);
  std::optional<Witness> findWitness(bool isUnusual);

private:
  /// Whether the function is called from outside, before and after the pass.
  bool isRun(const Member &member) const {
    return member.hasCode() && member.twin && Member{member.twin}.hasCode() &&
           (member.isPublic() || !assumptions.changesPrivateFunctions);
  }
  bool wasEntered(Operation *function) const {
    return evidence.entered.contains(&function->getRegion(0).front());
  }
  Comparison checkLinkage(const Member &member) const;
  Comparison checkCoverage() const;

  Members before, after;
  const Assumptions &assumptions;
  Evidence evidence;
};
} // namespace

/// Whether other modules can use a changed member as they could before.
Comparison ModuleCheck::checkLinkage(const Member &member) const {
  if (member.isForeign())
    return describeForeign(member);
  if (member.twin && member.twin->getName() != member.op->getName())
    return describeForeign({member.twin});
  if (!member.hasCode()) {
    // Only its users show what becomes of a private global.
    bool matters = isa<memref::GlobalOp>(member.op) ? member.isPublic()
                                                    : bool(member.twin);
    return matters
               ? unchecked("the pass changes the declaration of " + member.path)
               : Comparison{Result::Refines};
  }
  Member twin{member.twin};
  if (!member.isPublic() || assumptions.hidesPublicFunctions ||
      (twin.op && twin.hasCode() && twin.isPublic()))
    return {Result::Refines};
  // It may live on in a form that the interpreter does not know, or elsewhere.
  for (const Member &other : after)
    if (!other.twin &&
        (other.isForeign() || (other.hasCode() && other.isPublic())))
      return unchecked("the pass replaces " + member.path);
  return {Result::Differs, "lost-function",
          member.path +
              " is public, but after the pass no other module can call it"};
}

Comparison ModuleCheck::checkCoverage() const {
  if (evidence.strayAttribute)
    return Comparison::uncheckedFor(*evidence.strayAttribute,
                                    withStrayAttribute);
  for (const Member &member : before)
    if (member.isChanged && member.hasCode() && member.twin &&
        !wasEntered(member.op))
      return unchecked(member.path + ": the pass changes it, but it is private "
                                     "and no compared run calls it",
                       partlyCompared);
  if (!evidence.dependsOnArguments)
    return {Result::Refines};

  bool hasUnrunInput = false;
  for (const Members *side : {&before, &after}) {
    // What the input never runs, its image in the output need not run either.
    if (hasUnrunInput)
      break;
    for (const Member &member : *side) {
      if (!member.isChanged || !member.hasCode() || !wasEntered(member.op))
        continue;
      UnrunCode unrun = findUnrunCode(member.op, member.twin, evidence.entered);
      hasUnrunInput |= unrun.exists && side == &before;
      if (unrun.changed)
        return unchecked(member.path + ": no compared run executes " +
                             describe(&unrun.changed->front()) + " in " +
                             describe(unrun.changed->getParentOp()) +
                             (side == &before ? ", which the pass changes"
                                              : ", which the pass brings in"),
                         partlyCompared);
    }
  }
  return {Result::Refines};
}

Comparison ModuleCheck::run(Effort effort) {
  Comparison total{Result::Refines};
  bool changesDeclaration = false, changesGlobal = false;
  for (const Member &member : before)
    if (member.isChanged) {
      merge(total, checkLinkage(member));
      bool isGlobal = isa<memref::GlobalOp>(member.op);
      changesGlobal |= isGlobal && member.isPublic();
      changesDeclaration |= isa<FunctionOpInterface>(member.op) &&
                            member.op->getRegion(0).empty() && member.twin;
    }
  for (const Member &member : after)
    if (member.isChanged && member.isForeign())
      merge(total, describeForeign(member));
  // The calls of such a function cannot be compared.
  if (total.result == Result::Differs || changesDeclaration)
    return total;

  auto affected = findAffected(before);
  SmallVector<std::pair<const Member *, Comparison>, 2> comparisons;
  for (const Member &member : before)
    if (isRun(member) && (changesGlobal || affected.contains(member.op))) {
      comparisons.emplace_back(
          &member,
          checkFunction(member, member.twin, assumptions, effort, evidence));
      if (comparisons.back().second.result == Result::Differs)
        break;
    }
  for (auto &[member, comparison] : comparisons) {
    // A function that needs particular arguments may get them from a caller.
    if (comparison.result != Result::Differs && !evidence.hasGap &&
        wasEntered(member->op)) {
      comparison.result = Result::Refines;
      comparison.detail.clear();
    }
    merge(total, std::move(comparison));
  }
  if (total.result == Result::Refines)
    merge(total, checkCoverage());
  if (total.result == Result::Refines && comparisons.empty())
    return checkAllDefined(
        before, [&](const Member &member) { return isRun(member); },
        assumptions, effort);
  return total;
}

std::optional<Witness> ModuleCheck::findWitness(bool isUnusual) {
  Comparison total{Result::Refines};
  for (const Member &member : before)
    if (isRun(member))
      merge(total, checkFunction(member, member.twin, assumptions,
                                 Effort::Thorough, evidence));
  return isUnusual ? evidence.unusual : total.witness;
}

Comparison loopfuzz::compare(ModuleOp input, ModuleOp output,
                             const Assumptions &assumptions, Effort effort) {
  return ModuleCheck(input, output, assumptions).run(effort);
}

std::optional<Witness> loopfuzz::findWitness(ModuleOp input, ModuleOp output,
                                             const Assumptions &assumptions,
                                             bool isUnusual) {
  return ModuleCheck(input, output, assumptions).findWitness(isUnusual);
}
