#include "interpreter/Execution.h"

#include "interpreter/Launch.h"
#include "interpreter/Memory.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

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

Execution::Execution(Program &program, FunctionOpInterface function)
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

void Execution::run(const Arguments &arguments, const ArgumentSet &set,
                    Settings settings, const Execution *input) {
  using Kind = Observation::Kind;
  Machine &m = machine;
  m.reset(settings);
  observations.clear();
  m.entered.resize(program.blocks.size());
  auto type = cast<FunctionType>(function.getFunctionType());
  Vals passed, results;
  made.clear();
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
  if (m.isFine() && arguments.isKernel)
    launchKernel(m, code, passed, arguments.getLaunchSizes(set));
  else if (m.isFine())
    m.call(code, passed, results);
  fuelUsed = settings.fuel - m.settings.fuel - m.forfeitedFuel;
  m.breakRule(Rule::UnawaitedDma, !m.transfers.empty());
  if (!m.isFine())
    return;

  m.settings.fuel = setUpFuel;
  // Once the input has aborted, no memory is compared.
  if (input && !input->machine.isFine())
    return;
  for (auto [position, own] :
       llvm::enumerate(type.getResults().take_front(results.size()))) {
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

const Buffer *Execution::getArgumentBuffer(unsigned position) const {
  return made[position].view ? made[position].view->buffer : nullptr;
}

bool Execution::dependsOnOrder(const Arguments &arguments,
                               const ArgumentSet &set) const {
  if (!machine.orderMatters)
    return false;
  // Chains of atomics can agree on most orders, and a short run affords many.
  unsigned numOrders = std::clamp<int64_t>(100000 / (fuelUsed + 1), 12, 256);
  Execution other(program, function);
  for (unsigned order = 1; order < numOrders; ++order) {
    other.run(arguments, set,
              {.fuel = 2 * fuelUsed + 1000,
               .order = order,
               .boundsInexactCalls = machine.settings.boundsInexactCalls});
    if (other.machine.status != machine.status || other.machine.broken ||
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

std::string printArguments(const Arguments &arguments, const ArgumentSet &set) {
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
  if (Ints sizes = arguments.getLaunchSizes(set); arguments.isKernel)
    os << "\n  launched on the grid "
       << printInts(ArrayRef(sizes).take_front(3)) << " and the block "
       << printInts(ArrayRef(sizes).take_back(3));
  return text;
}

} // namespace loopfuzz::interpreter
