#include "harness/interpreter/Execution.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <cmath>

using namespace mlir;

namespace loopfuzz::interpreter {

/// For making arguments and copying results, which is not the program's work.
static constexpr int64_t setUpFuel = 1 << 20;

std::string Observation::getName() const {
  if (kind == Kind::Global)
    return ("global @" + SymbolTable::getSymbolName(global).strref()).str();
  return (kind == Kind::Result ? "result " : "argument ") +
         std::to_string(position);
}

bool isNormalisedForm(Type input, Type output) {
  auto before = dyn_cast<MemRefType>(input);
  auto after = dyn_cast<MemRefType>(output);
  if (!before || !after || before.getLayout().isIdentity())
    return false;
  auto map = dyn_cast<AffineMapAttr>(before.getLayout());
  return after.getLayout().isIdentity() &&
         after.getElementType() == before.getElementType() &&
         after.getRank() == (map ? map.getValue().getNumResults() : 1);
}

/// `getIndex` gives the index in `view` of each element of the snapshot.
static const Aggregate *
takeSnapshot(Machine &m, const View &view, ArrayRef<int64_t> sizes,
             function_ref<Ints(ArrayRef<int64_t>)> getIndex) {
  Aggregate *all = m.makeAggregate(sizes, makeUndefined(State::Poison));
  if (!all)
    return nullptr;
  forEachIndex(sizes, [&](ArrayRef<int64_t> index, int64_t position) {
    Ints at = getIndex(index);
    if (isInside(at, view.sizes))
      if (const Val *cell = findCell(view, getAddress(view, at)))
        all->elements[position] = readElement(view, cell);
  });
  return all;
}

const Aggregate *takeSnapshot(Machine &m, const View &view) {
  MutableArrayRef<Val> cells = view.buffer->cells;
  if (!view.packed.width && view.offset == 0 && isContiguous(view) &&
      countElements(view.sizes) == int64_t(cells.size()))
    return m.keep(Aggregate{view.sizes, cells});
  return takeSnapshot(m, view, view.sizes,
                      [](ArrayRef<int64_t> index) { return Ints(index); });
}

Execution::Execution(Program &program, func::FuncOp function)
    : program(program), function(function), code(program.decode(function)) {
  for (auto global : function->getBlock()->getOps<memref::GlobalOp>())
    if (global.isPublic() && !global.getConstant() &&
        Arguments::canPass(global.getType()))
      globals.push_back(global);
}

void Execution::observe(Observation observation, const View *inputView) {
  Machine &m = machine;
  if (isa<MemRefType>(observation.type) && observation.value.isDefined() &&
      m.isFine()) {
    const View &view = *(observation.view = observation.value.view);
    observation.value = makeVal(
        !inputView ? takeSnapshot(m, view)
                   : takeSnapshot(m, view, inputView->sizes,
                                  [&](ArrayRef<int64_t> index) {
                                    return getCoordinates(*inputView, index);
                                  }));
  }
  observations.push_back(observation);
}

/// The view that a normalised function takes of an argument's buffer.
static Val normalise(Machine &m, const View &view, ArrayRef<int64_t> extents,
                     ArrayRef<int64_t> shape) {
  MutableArrayRef<int64_t> sizes = m.keepAll(shape);
  for (auto [size, extent] : llvm::zip(sizes, extents))
    if (ShapedType::isDynamic(size))
      size = extent;
  return makeVal(
      m.keep(View{.buffer = view.buffer,
                  .sizes = sizes,
                  .strides = m.keepAll<int64_t>(getRowMajorStrides(extents))}));
}

void Execution::run(const Arguments &arguments, unsigned set, Settings settings,
                    const Execution *input) {
  using Kind = Observation::Kind;
  Machine &m = machine;
  m.reset(settings);
  observations.clear();
  FunctionType type = function.getFunctionType();
  Vals made, passed, results;
  for (auto [position, own] : llvm::enumerate(type.getInputs())) {
    bool isNormalised = own != arguments.types[position];
    ArrayRef<int64_t> shape =
        isNormalised ? cast<MemRefType>(own).getShape() : ArrayRef<int64_t>();
    Ints least, extents;
    for (int64_t size : shape)
      least.push_back(std::max<int64_t>(size, 0));
    made.push_back(arguments.make(m, set, position, least, &extents));
    passed.push_back(isNormalised && m.isFine()
                         ? normalise(m, *made.back().view, extents, shape)
                         : made.back());
  }
  if (m.isFine())
    m.call(code, passed, results);
  fuelUsed = settings.fuel - m.settings.fuel;
  m.doubtful |= !m.transfers.empty();
  if (!m.isFine())
    return;

  m.settings.fuel = setUpFuel;
  for (auto [position, own] : llvm::enumerate(type.getResults())) {
    const Observation *before =
        input ? &input->observations[position] : nullptr;
    observe({Kind::Result, unsigned(position), nullptr, own, results[position]},
            before && before->type != own ? before->view : nullptr);
  }
  for (auto [position, given] : llvm::enumerate(arguments.types))
    if (isa<MemRefType>(given))
      observe(
          {Kind::Argument, unsigned(position), nullptr, given, made[position]},
          nullptr);
  for (Operation *global : globals)
    observe({Kind::Global, 0, global, cast<memref::GlobalOp>(global).getType(),
             makeVal(getGlobal(m, global))},
            nullptr);
}

static Difference describeDifference(StringRef symptom, const Twine &right,
                                     const Twine &wrong) {
  return {symptom, (" should be " + right + ", but is " + wrong).str()};
}

/// The detail starts with the subscripts of the element that differs, if any.
static std::optional<Difference> compareValues(Type type, ScalarType scalar,
                                               Val right, Val wrong,
                                               Agreement agreement) {
  if (agreement == Agreement::Identity && right.state != wrong.state)
    return Difference{};
  if (!right.isDefined() || wrong.state == State::Unspecified)
    return std::nullopt;
  if (!type) {
    bool areEqual = right.integer == wrong.integer;
    if (scalar.isFloat())
      areEqual |= (std::isnan(right.real) && std::isnan(wrong.real)) ||
                  (agreement == Agreement::RefinementUpToZeros &&
                   right.real == wrong.real);
    if (wrong.isDefined() && areEqual)
      return std::nullopt;
    return describeDifference(wrong.isDefined() ? "wrong-value"
                              : wrong.state == State::Poison
                                  ? "poison-value"
                                  : "uninitialised-value",
                              scalar.print(right), scalar.print(wrong));
  }
  ArrayRef<int64_t> shape = right.aggregate->shape;
  if (wrong.isDefined() && shape != wrong.aggregate->shape)
    return describeDifference("wrong-shape", "of sizes " + printInts(shape),
                              "of sizes " + printInts(wrong.aggregate->shape));
  Type inner = dyn_cast<ShapedType>(getElementTypeOrSelf(type));
  ArrayRef<Val> elements = right.aggregate->elements;
  for (size_t i = 0; i < elements.size(); ++i) {
    Val other = wrong.isDefined() ? wrong.aggregate->elements[i] : wrong;
    if (other.integer == elements[i].integer &&
        other.state == elements[i].state)
      continue;
    if (auto found =
            compareValues(inner, scalar, elements[i], other, agreement))
      return Difference{found->symptom,
                        printInts(delinearize(i, shape)) + found->detail};
  }
  return std::nullopt;
}

static std::optional<Difference> compareTyped(Type type, Val right, Val wrong,
                                              Agreement agreement) {
  return compareValues(dyn_cast<ShapedType>(type), ScalarType::get(type), right,
                       wrong, agreement);
}

static std::optional<Difference>
compareCalls(ArrayRef<Call> right, ArrayRef<Call> wrong, Agreement agreement) {
  for (size_t i = 0; i < std::max(right.size(), wrong.size()); ++i) {
    auto getName = [&](ArrayRef<Call> calls) {
      return i < calls.size() ? ("a call of @" + calls[i].name).str() : "none";
    };
    auto describeCall = [&](const Twine &rest) {
      return Difference{"wrong-calls",
                        ("external call " + Twine(i + 1) + rest).str()};
    };
    if (i >= right.size() || i >= wrong.size() ||
        right[i].name != wrong[i].name)
      return describeCall(
          describeDifference("", getName(right), getName(wrong)).detail);
    // A print of another type may well print the same.
    if (right[i].op->getOperandTypes() != wrong[i].op->getOperandTypes())
      continue;
    for (auto [position, type] :
         llvm::enumerate(right[i].op->getOperandTypes()))
      if (auto found = compareTyped(type, right[i].operands[position],
                                    wrong[i].operands[position], agreement))
        return describeCall(", of @" + right[i].name + ": operand " +
                            Twine(position) + found->detail);
  }
  return std::nullopt;
}

std::optional<Difference> Execution::findDifference(const Execution &other,
                                                    Agreement agreement) const {
  for (auto [right, wrong] : llvm::zip(observations, other.observations)) {
    auto isFreed = [](const View *view) { return view && view->buffer->freed; };
    if (isFreed(right.view))
      continue;
    if (right.view && isFreed(wrong.view))
      return Difference{"use-after-free", right.getName() + " is freed"};
    if (auto found =
            compareTyped(right.type, right.value, wrong.value, agreement))
      return Difference{found->symptom, right.getName() + found->detail};
  }
  return compareCalls(machine.calls, other.machine.calls, agreement);
}

bool Execution::dependsOnOrder(const Arguments &arguments, unsigned set) const {
  constexpr unsigned numOrders = 12;
  if (!machine.orderMatters)
    return false;
  Execution other(program, function);
  for (unsigned order = 1; order < numOrders; ++order) {
    other.run(arguments, set, {.fuel = 2 * fuelUsed + 1000, .order = order});
    if (!other.machine.isFine() || other.machine.doubtful ||
        findDifference(other, Agreement::Identity))
      return true;
  }
  return false;
}

static std::string printValue(Type type, Val value) {
  constexpr size_t maxShown = 32;
  if (!isa<ShapedType>(type))
    return ScalarType::get(type).print(value);
  SmallVector<std::string> shown;
  for (Val element : value.aggregate->elements.take_front(maxShown))
    shown.push_back(printValue(getElementTypeOrSelf(type), element));
  if (shown.size() < value.aggregate->elements.size())
    shown.push_back("...");
  return "[" + llvm::join(shown, ", ") + "]";
}

std::string printArguments(const Arguments &arguments, unsigned set) {
  std::string text;
  llvm::raw_string_ostream os(text);
  Machine m;
  for (auto [position, type] : llvm::enumerate(arguments.types)) {
    m.reset({INT64_MAX});
    Val value = arguments.make(m, set, position);
    os << "\n  argument " << position << ": " << type;
    if (isa<MemRefType>(type)) {
      const View &view = *value.view;
      if (ShapedType::isDynamicShape(cast<MemRefType>(type).getShape()))
        os << " with sizes " << printInts(view.sizes);
      if (!view.symbols.empty())
        os << " with symbols " << printInts(view.symbols);
      else if (!view.layout && (view.offset || !isContiguous(view)))
        os << " at offset " << view.offset << " with strides "
           << printInts(view.strides);
      value = makeVal(takeSnapshot(m, view));
    }
    os << " = " << printValue(type, value);
  }
  return text;
}

} // namespace loopfuzz::interpreter
