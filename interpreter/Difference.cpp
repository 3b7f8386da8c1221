// The first way in which two runs of a function differ.

#include "interpreter/Execution.h"

#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

namespace {
class Comparer {
public:
  Comparer(const Execution &right, Agreement agreement)
      : agreement(agreement), allowsRounding(right.machine.hasLooseFloats) {}

  /// The detail starts with the subscripts of the element that differs, if any.
  std::optional<Difference> compare(Type type, Val right, Val wrong) const;
  std::optional<Difference> compare(ArrayRef<Call> right,
                                    ArrayRef<Call> wrong) const;

private:
  bool areEqualFloats(Val right, Val wrong) const;

  Agreement agreement;
  /// Whether the input lets its output round otherwise.
  bool allowsRounding;
};
} // namespace

static Difference describeDifference(StringRef symptom, const Twine &right,
                                     const Twine &wrong) {
  return {symptom, (" should be " + right + ", but is " + wrong).str()};
}

bool Comparer::areEqualFloats(Val right, Val wrong) const {
  if (std::isnan(right.real) || std::isnan(wrong.real))
    return std::isnan(right.real) && std::isnan(wrong.real);
  double slack = right.error + (allowsRounding ? wrong.error : 0);
  if (slack > 0)
    return right.real == wrong.real ||
           std::fabs(right.real - wrong.real) <= slack;
  return right.integer == wrong.integer && wrong.error != eitherSign;
}

std::optional<Difference> Comparer::compare(Type type, Val right,
                                            Val wrong) const {
  if (agreement == Agreement::Identity && right.state != wrong.state)
    return Difference{};
  if (!right.isDefined())
    return std::nullopt;
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped) {
    ScalarType scalar = ScalarType::get(type);
    if (wrong.isDefined() &&
        (scalar.isFloat() ? areEqualFloats(right, wrong)
                          : right.integer == wrong.integer))
      return std::nullopt;
    static const char *const symptoms[] = {"wrong-value", "unspecified-value",
                                           "uninitialised-value",
                                           "poison-value"};
    return describeDifference(symptoms[int(wrong.state)], scalar.print(right),
                              scalar.print(wrong));
  }
  ArrayRef<int64_t> shape = right.aggregate->shape;
  if (wrong.isDefined() && shape != wrong.aggregate->shape)
    return describeDifference("wrong-shape", "of sizes " + printInts(shape),
                              "of sizes " + printInts(wrong.aggregate->shape));
  ArrayRef<Val> elements = right.aggregate->elements;
  for (size_t i = 0; i < elements.size(); ++i) {
    Val other = wrong.isDefined() ? wrong.aggregate->elements[i] : wrong;
    if (other.integer == elements[i].integer &&
        other.state == elements[i].state && other.error == elements[i].error)
      continue;
    if (auto found = compare(shaped.getElementType(), elements[i], other))
      return Difference{found->symptom,
                        printInts(delinearize(i, shape)) + found->detail};
  }
  return std::nullopt;
}

/// The name of the callee, with the text of an op that prints.
static std::string describeCallee(const Call &call) {
  std::string text = ("a call of @" + call.name).str();
  if (!isa<CallOpInterface>(call.op))
    llvm::raw_string_ostream(text) << " " << call.op->getAttrDictionary();
  return text;
}

static bool haveSameCallee(const Call &first, const Call &second) {
  return first.name == second.name &&
         (isa<CallOpInterface>(first.op) ||
          first.op->getPropertiesAsAttribute() ==
              second.op->getPropertiesAsAttribute());
}

std::optional<Difference> Comparer::compare(ArrayRef<Call> right,
                                            ArrayRef<Call> wrong) const {
  for (size_t i = 0; i < std::max(right.size(), wrong.size()); ++i) {
    auto getName = [&](ArrayRef<Call> calls) {
      return i < calls.size() ? describeCallee(calls[i]) : "none";
    };
    auto describeCall = [&](const Twine &rest) {
      return Difference{"wrong-calls",
                        ("external call " + Twine(i + 1) + rest).str()};
    };
    if (i >= right.size() || i >= wrong.size() ||
        !haveSameCallee(right[i], wrong[i]))
      return describeCall(
          describeDifference("", getName(right), getName(wrong)).detail);
    for (auto [position, type] :
         llvm::enumerate(right[i].op->getOperandTypes()))
      if (auto found = compare(type, right[i].operands[position],
                               wrong[i].operands[position]))
        return describeCall(", of @" + right[i].name + ": operand " +
                            Twine(position) + found->detail);
  }
  return std::nullopt;
}

bool Execution::hasComparableCalls(const Execution &other) const {
  for (auto [right, wrong] : llvm::zip(machine.calls, other.machine.calls)) {
    if (right.name != wrong.name)
      break;
    if (right.op->getOperandTypes() != wrong.op->getOperandTypes())
      return false;
  }
  return true;
}

std::optional<Difference> Execution::findDifference(const Execution &other,
                                                    Agreement agreement) const {
  if (machine.status != other.machine.status)
    return machine.isFine()
               ? Difference{"failed-assertion",
                            "after the pass, " + other.machine.detail}
               : Difference{"lost-assertion",
                            machine.detail +
                                ", but after the pass nothing does"};
  Comparer comparer(*this, agreement);
  for (auto [right, wrong] : llvm::zip(observations, other.observations)) {
    auto isFreed = [](const View *view) { return view && view->buffer->freed; };
    if (isFreed(right.view))
      continue;
    if (right.view && isFreed(wrong.view))
      return Difference{"use-after-free", right.getName() + " is freed"};
    if (auto found = comparer.compare(right.type, right.value, wrong.value))
      return Difference{found->symptom, right.getName() + found->detail};
  }
  if (!hasComparableCalls(other))
    return std::nullopt;
  return comparer.compare(machine.calls, other.machine.calls);
}

} // namespace loopfuzz::interpreter
