#include "interpreter/Decoder.h"

#include "interpreter/KnownAttributes.h"
#include "interpreter/Launch.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace loopfuzz::interpreter {

bool isSupported(Type type) {
  constexpr int64_t maxLanes = 1 << 16;
  if (auto memref = dyn_cast<BaseMemRefType>(type))
    return isSupported(memref.getElementType());
  if (auto vector = dyn_cast<VectorType>(type))
    return !vector.isScalable() && ScalarType::get(type).width &&
           countElements(vector.getShape()) <= maxLanes;
  if (auto tensor = dyn_cast<RankedTensorType>(type))
    return !tensor.getEncoding() && !isa<ShapedType>(tensor.getElementType()) &&
           ScalarType::get(type).width;
  if (isa<UnrankedTensorType>(type))
    return false;
  return ScalarType::get(type).width ||
         isa<FunctionType, gpu::AsyncTokenType>(type);
}

Function *Program::declare(Operation *op) {
  Function *&function = functions[op];
  if (!function) {
    function = new (arena.Allocate<Function>()) Function{op};
    pending.push_back(function);
  }
  return function;
}

const Function &Program::decode(Operation *op) {
  Function *function = declare(op);
  while (!pending.empty())
    Decoder(*this, *pending.pop_back_val()).decodeBody();
  return *function;
}

Decoder::Decoder(Program &program, Function &function)
    : program(program), function(function),
      reassociates(program.assumptions.reassociatesFloats), op(function.op) {}

void Decoder::decodeBody() {
  checkAttributes(op);
  Region &body = op->getRegion(0);
  function.arguments = slots(body.getArguments());
  function.results = temporaries(cast<FunctionOpInterface>(op).getNumResults());
  function.entry = outlineRegion(body, function.results);
  function.frame = keep<Val>(frame);
  function.constants = keep<int64_t>(constants);
  function.reals = keep<double>(reals);
  function.scales = keep<int64_t>(scales);
}

void Decoder::reject(const Twine &why) {
  StringRef name = op->getName().getStringRef();
  if (!program.rejection)
    program.rejection = {
        name.str(),
        ("the interpreter does not know '" + name + "'" + why).str()};
}

void Decoder::checkAttributes(Operation *holder) {
  auto describeAttribute = [&](StringRef name) {
    return Unknown{name.str(),
                   ("the interpreter does not know the attribute '" + name +
                    "' of " + describe(holder))
                       .str()};
  };
  if (StringRef name = findUnknownProperty(holder);
      !name.empty() && !program.rejection)
    program.rejection = describeAttribute(name);
  if (StringRef name = findStrayAttribute(holder);
      !name.empty() && !program.strayAttribute)
    program.strayAttribute = describeAttribute(name);
}

Slot Decoder::slot(Value value) {
  auto [entry, isNew] = slotOf.try_emplace(value, frame.size());
  if (isNew)
    frame.emplace_back();
  return entry->second;
}

Slots Decoder::slots(ValueRange values) {
  Slot *all = program.arena.Allocate<Slot>(values.size());
  for (size_t i = 0; i < values.size(); ++i)
    all[i] = slot(values[i]);
  return {all, values.size()};
}

ShapedSlot Decoder::shaped(Value value) {
  return {slot(value), cast<ShapedType>(value.getType()).getShape()};
}

Slot Decoder::temporary(Val initial) {
  frame.push_back(initial);
  return frame.size() - 1;
}

Slots Decoder::temporaries(size_t count) { return mixed(Ints(count, 0), {}); }

Slots Decoder::mixed(ArrayRef<int64_t> statics, ValueRange dynamic) {
  SmallVector<Slot, 8> all;
  size_t used = 0;
  for (int64_t value : statics)
    all.push_back(ShapedType::isDynamic(value) && used < dynamic.size()
                      ? slot(dynamic[used++])
                      : temporary(makeInt(value)));
  return keep<Slot>(all);
}

Map Decoder::map(ArrayRef<AffineExpr> expressions, unsigned numDims,
                 ValueRange operands) {
  std::optional<Map> compiled =
      Map::compile(expressions, numDims, slots(operands), program.arena);
  if (!compiled) {
    reject(" with so large a map");
    return {};
  }
  for (const Map::Term &term : compiled->terms)
    if (term.kind == AffineExprKind::Constant)
      constants.push_back(term.value);
  return *compiled;
}

Map Decoder::indices(ValueRange values) {
  SmallVector<Map::Term, 6> terms;
  for (Value value : values)
    terms.push_back({AffineExprKind::DimId, slot(value)});
  return {keep<Map::Term>(terms)};
}

const Layout *Decoder::layout(Type type) {
  const Layout *decoded = Layout::get(cast<MemRefType>(type), program.arena);
  if (!decoded)
    reject(" with such a layout");
  return decoded;
}

Slice Decoder::slice(OffsetSizeAndStrideOpInterface sliceOp, Type reduced) {
  ArrayRef<int64_t> sizes = sliceOp.getStaticSizes();
  ArrayRef<int64_t> shape = cast<ShapedType>(reduced).getShape();
  Ints kept;
  for (auto [dim, size] : llvm::enumerate(sizes))
    if (kept.size() < shape.size() && (size != 1 || shape[kept.size()] == 1))
      kept.push_back(dim);
  if (kept.size() != shape.size())
    reject(" with such a rank reduction");
  return {mixed(sliceOp.getStaticOffsets(), sliceOp.getOffsets()),
          mixed(sizes, sliceOp.getSizes()),
          mixed(sliceOp.getStaticStrides(), sliceOp.getStrides()),
          keep<int64_t>(kept)};
}

ArrayRef<int64_t> Decoder::groupSizes(ArrayAttr reassociation) {
  Ints sizes;
  for (Attribute group : reassociation)
    sizes.push_back(cast<ArrayAttr>(group).size());
  return keep<int64_t>(sizes);
}

Instruction *Decoder::makeLabel() {
  return new (program.arena.Allocate<Instruction>())
      Instruction{nullptr, nullptr, op};
}

void Decoder::place(Instruction *instruction) {
  *link = instruction;
  link = &instruction->next;
}

void Decoder::jump(const Instruction *target) {
  *link = target;
  link = &unreachable;
}

void Decoder::move(Slots from, Slots to) {
  if (from.size() != to.size())
    return reject(" with these operands");
  if (from.size() == 1)
    emit([source = from[0], target = to[0]](Machine &m) {
      m[target] = m[source];
    });
  else if (!from.empty())
    emit([=](Machine &m) {
      Vals values;
      for (Slot slot : from)
        values.push_back(m[slot]);
      for (size_t i = 0; i < to.size(); ++i)
        m[to[i]] = values[i];
    });
}

void Decoder::watchIndices() {
  for (Value operand : op->getOperands()) {
    Type type = operand.getType();
    if (type.isIndex())
      emit([at = slot(operand)](Machine &m) { m.noteIndex(m[at].integer); });
    else if (isa<VectorType, TensorType>(type) &&
             getElementTypeOrSelf(type).isIndex())
      emit([at = slot(operand)](Machine &m) {
        if (m[at].isDefined())
          for (Val lane : m[at].aggregate->elements)
            m.noteIndex(lane.integer);
      });
  }
}

void Decoder::decodeOp(Operation *nested) {
  if (program.rejection)
    return;
  Operation *outer = std::exchange(op, nested);
  auto check = [&](Type type) {
    if (isSupported(type))
      return;
    std::string text;
    llvm::raw_string_ostream(text) << type;
    reject(" on " + text);
  };
  Handler handler = OpTable::get().findHandler(op);
  if (handler)
    checkAttributes(op);
  else
    reject();
  for (Value operand : op->getOperands())
    if (isa<BlockArgument>(operand) || !slotOf.contains(operand))
      check(operand.getType());
  for (Type type : op->getResultTypes())
    check(type);
  ++program.numOps;
  if (program.assumptions.unexecutedOps.contains(op))
    emit([](Machine &m) { m.breakRule(Rule::Precondition); });
  if (op->getNumResults()) {
    Type type = op->getResults().back().getType();
    if (isa<gpu::AsyncTokenType>(type))
      emit([](Machine &m) { m.breakRule(Rule::Asynchronous); });
    else if (isa<VectorType, MemRefType>(type))
      llvm::append_range(scales, cast<ShapedType>(type).getShape());
  }
  if (program.watchesIndices)
    watchIndices();
  if (!program.rejection)
    handler(*this, op);
  op = outer;
}

const Instruction *Decoder::getLabel(Block *block) {
  return labels.lookup(block);
}

void Decoder::decodeBlock(Block &block) {
  emit([number = program.blocks.size()](Machine &m) { m.entered.set(number); });
  program.blocks.push_back(&block);
  if (op == function.op && block.isEntryBlock())
    decodeKernelProperties(*this);
  for (Operation &nested : block)
    decodeOp(&nested);
}

void Decoder::decodeBlocks(Region &region) {
  Slot rounds = temporary();
  emit([=](Machine &m) { m[rounds] = makeInt(0); });
  for (Block &block : region)
    labels[&block] = makeLabel();
  for (Block &block : region) {
    place(labels[&block]);
    emit([=](Machine &m) { m.countRounds(rounds, 1); });
    decodeBlock(block);
  }
  place(exit.label);
}

void Decoder::inlineRegion(Region &region, Slots results) {
  constexpr unsigned maxNesting = 500;
  if (region.empty())
    return;
  if (nesting == maxNesting)
    return reject(" at such a depth");
  ++nesting;
  Exit outer = std::exchange(exit, {results});
  unsigned allocationsBefore = numStackAllocations;
  Instruction *start = makeLabel();
  const Instruction **startLink = link;
  if (region.hasOneBlock()) {
    decodeBlock(region.front());
  } else {
    exit.label = makeLabel();
    decodeBlocks(region);
  }
  if (numStackAllocations != allocationsBefore &&
      op->hasTrait<OpTrait::AutomaticAllocationScope>()) {
    // Only now is it known that the region needs a scope: splice in its start.
    Slot top = temporary();
    emit([=](Machine &m) { m.popStack(m[top].buffer); });
    start->next = *startLink;
    const Instruction **end = std::exchange(link, startLink);
    emit([=](Machine &m) { m[top].buffer = m.stackTop; });
    jump(start);
    link = end;
    numStackAllocations = allocationsBefore;
  }
  exit = outer;
  --nesting;
}

const Instruction *Decoder::outlineRegion(Region &region, Slots results) {
  Instruction *entry = makeLabel();
  const Instruction **outer = std::exchange(link, &entry->next);
  inlineRegion(region, results);
  link = outer;
  return entry;
}

void Decoder::yield(ValueRange values) {
  move(slots(values), exit.results);
  if (exit.label)
    jump(exit.label);
}

} // namespace loopfuzz::interpreter
