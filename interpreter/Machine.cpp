#include "interpreter/Machine.h"

#include "interpreter/Map.h"

#include <numeric>

using namespace mlir;

namespace loopfuzz::interpreter {

static constexpr unsigned maxDepth = 200;
static constexpr size_t maxBytes = size_t(192) << 20;
static constexpr int64_t maxCells = int64_t(1) << 21;

std::string describe(Operation *op) {
  if (!op)
    return "the function";
  std::string text = ("'" + op->getName().getStringRef() + "'").str();
  if (auto place = dyn_cast<FileLineColLoc>(op->getLoc()))
    text += " at line " + std::to_string(place.getLine());
  return text;
}

void Machine::reset(Settings newSettings) {
  static_cast<RunState &>(*this) = {newSettings};
  arena.Reset();
  detail.clear();
  shortfall.reset();
  entered.reset();
  breaches.clear();
  calls.clear();
  transfers.clear();
  globals.clear();
  levels.clear();
  spareFrames.clear();
}

void Machine::run(const Instruction *entry) {
  const Instruction *caller = current, *continuation = next;
  if (++depth > maxDepth)
    giveUp("nests too deeply");
  for (next = entry; next && isFine();) {
    current = next;
    next = current->next;
    if (--settings.fuel < 0)
      spend(1);
    else if (current->run)
      current->run(*current, *this);
  }
  --depth;
  current = caller;
  next = continuation;
}

void Machine::call(const Function &function, ArrayRef<Val> arguments,
                   SmallVectorImpl<Val> &results) {
  Val *callerFrame = frame;
  Buffer *callerTop = stackTop;
  // Nothing overwrites a constant, so a used frame is as good as a new one.
  frame = std::exchange(spareFrames[&function], nullptr);
  if (!frame)
    frame = keepAll(function.frame).data();
  for (size_t i = 0; i < arguments.size(); ++i)
    frame[function.arguments[i]] = arguments[i];
  run(function.entry);
  for (Slot slot : function.results)
    results.push_back(frame[slot]);
  popStack(callerTop);
  spareFrames[&function] = std::exchange(frame, callerFrame);
}

void Machine::stop(Status newStatus, const Twine &why) {
  if (!isFine())
    return;
  status = newStatus;
  stoppedAt = current ? current->op : nullptr;
  detail = (describe(stoppedAt) + " " + why).str();
}

void Machine::fail(StringRef newSymptom, const Twine &what) {
  if (isFine())
    symptom = newSymptom;
  stop(Status::Undefined, what);
}

void Machine::abort() {
  // Iterations that would have come later might do worse.
  orderMatters |= !levels.empty();
  stop(Status::Aborted, "fails");
}

void Machine::recordBreach(Rule rule) {
  if (!isFine())
    return;
  broken.add(rule);
  breaches.emplace_back(rule, current ? current->op : nullptr);
}

std::string Machine::describeBreach(Rule rule) const {
  Operation *op = llvm::find_if(breaches, [&](auto &breach) {
                    return breach.first == rule;
                  })->second;
  return (describe(op) + " " + getEntry(rule).deed).str();
}

void Machine::ruleOut(Rule rule, StringRef deed) {
  breakRule(rule);
  stop(Status::RuledOut, deed.empty() ? StringRef(getEntry(rule).deed) : deed);
}

void Machine::overflow() {
  if (settings.isOutput)
    breakRule(Rule::Overflow);
  else
    ruleOut(Rule::Overflow, "overflows");
}

Val Machine::invalid(Rule rule) {
  breakRule(rule);
  lastInvalidOp = current ? current->op : nullptr;
  return makeUndefined(State::Poison);
}

bool Machine::poisons(Rule rule, bool isBroken) {
  if (isBroken)
    invalid(rule);
  return isBroken && settings.isOutput && !settings.waived.has(rule);
}

void Machine::noteShortfall(const Buffer *buffer, ArrayRef<int64_t> sizes,
                            ArrayRef<int64_t> index) {
  for (unsigned dim = 0; dim < index.size() && !shortfall; ++dim)
    if (index[dim] >= sizes[dim])
      shortfall = Shortfall{buffer, Ints(sizes), dim, index[dim]};
}

bool Machine::spend(int64_t fuel) {
  if (fuel > settings.fuel) {
    forfeitedFuel += std::max<int64_t>(std::exchange(settings.fuel, 0), 0);
    giveUp("runs out of fuel");
  } else {
    settings.fuel -= fuel;
  }
  return isFine();
}

void Machine::countRounds(Slot counter, int64_t rounds) {
  if (rounds > settings.maxRounds - frame[counter].integer)
    return fail("endless", "is still looping after " +
                               Twine(settings.maxRounds) + " rounds");
  frame[counter].integer += rounds;
}

void Machine::expectSteps(int64_t steps) {
  // Enough to meet undefined behaviour in the first iterations.
  constexpr int64_t lastFuel = 500;
  if (!settings.isOutput && steps > settings.fuel && settings.fuel > lastFuel)
    forfeitedFuel += std::exchange(settings.fuel, lastFuel) - lastFuel;
}

void Machine::failOnUse(State state, const char *use) {
  if (state == State::Unspecified)
    return ruleOut(Rule::UnspecifiedUse);
  if (state == State::Uninitialised)
    return fail("uninitialised-use", Twine(use) + " an uninitialised value");
  std::string cause;
  if (lastInvalidOp)
    cause = ", after " + describe(lastInvalidOp) + " had invalid operands";
  fail("poison-use", Twine(use) + " poison" + cause);
}

State Machine::read(Slots slots, Ints &values) {
  State worst = State::Defined;
  for (Slot slot : slots) {
    values.push_back(frame[slot].integer);
    worst = std::max(worst, frame[slot].state);
  }
  return worst;
}

void *Machine::allocateBytes(size_t size) {
  bytesUsed += size;
  if (bytesUsed > maxBytes)
    giveUp("runs out of memory");
  return arena.Allocate(size, alignof(Val));
}

bool Machine::spendOnCells(int64_t count) {
  if (count > maxCells)
    giveUp("needs too much memory");
  return spend(count / 4);
}

Aggregate *Machine::makeAggregate(ArrayRef<int64_t> shape, Val fill) {
  int64_t count = countElements(shape);
  if (!spendOnCells(count))
    return nullptr;
  MutableArrayRef<Val> elements = allocate<Val>(count);
  llvm::fill(elements, fill);
  return keep(Aggregate{keepAll(shape), elements});
}

Aggregate *Machine::clone(const Aggregate &aggregate) {
  if (!spendOnCells(aggregate.elements.size()))
    return nullptr;
  return keep(Aggregate{aggregate.shape, keepAll<Val>(aggregate.elements)});
}

const Aggregate *Machine::open(ShapedSlot operand) {
  Val value = frame[operand.slot];
  if (value.isDefined())
    return value.aggregate;
  if (!ShapedType::isDynamicShape(operand.shape))
    return makeAggregate(operand.shape, value);
  ruleOut(Rule::NoStatedMeaning, "takes a poison tensor of unknown shape");
  return nullptr;
}

Buffer *Machine::makeBuffer(int64_t size, Storage storage) {
  Aggregate *cells = makeAggregate(size, makeUndefined(State::Uninitialised));
  if (!cells)
    return nullptr;
  Buffer *buffer = keep(Buffer{cells->elements, storage});
  if (storage == Storage::Stack)
    buffer->below = std::exchange(stackTop, buffer);
  return buffer;
}

void Machine::free(const View &view) {
  Buffer &buffer = *view.buffer;
  if (buffer.freed)
    return fail("use-after-free", "frees a buffer that is already freed");
  if (buffer.storage != Storage::Heap)
    return fail("invalid-free", "frees a buffer that is not on the heap");
  for (size_t cell = 0; buffer.shadows && cell < buffer.cells.size(); ++cell)
    checkRaces(buffer, cell, Access::Write);
  orderMatters |= !levels.empty();
  buffer.freed = true;
}

void Machine::popStack(Buffer *top) {
  for (; stackTop && stackTop != top; stackTop = stackTop->below)
    stackTop->freed = true;
}

const View *Machine::makeView(const Aggregate &tensor) {
  return keep(
      View{.buffer = keep(Buffer{tensor.elements, Storage::Tensor}),
           .sizes = tensor.shape,
           .strides = keepAll<int64_t>(getRowMajorStrides(tensor.shape))});
}

int64_t getAddress(const View &view, ArrayRef<int64_t> index) {
  if (!view.layout)
    return uint64_t(view.offset) + dot(index, view.strides);
  std::optional<Ints> mapped = view.layout->evaluate(index, view.symbols);
  return mapped ? dot(*mapped, view.strides) : -1;
}

std::optional<int64_t> Machine::locate(const View &view,
                                       ArrayRef<int64_t> index) {
  if (isInside(index, view.sizes))
    return getAddress(view, index);
  noteShortfall(view.buffer, view.sizes, index);
  fail("out-of-bounds", "accesses " + printInts(index) +
                            " of a memref with sizes " + printInts(view.sizes));
  return std::nullopt;
}

static int64_t countCells(const View &view) {
  return std::max(1, view.packed.width / 8);
}

Val *findCell(const View &view, int64_t address) {
  int64_t size = view.buffer->cells.size();
  if (address < -maxCells || address > maxCells)
    return nullptr;
  int64_t cell = view.base + address * countCells(view);
  if (cell < 0 || cell + countCells(view) > size)
    return nullptr;
  return view.buffer->cells.data() + cell;
}

Val *Machine::touch(const View &view, int64_t address, Access access) {
  Buffer &buffer = *view.buffer;
  Val *cell = findCell(view, address);
  breakRule(Rule::NegativeStride, view.offset < 0);
  for (auto [stride, size] : llvm::zip(view.strides, view.sizes))
    breakRule(size == 1 ? Rule::OpenStride : Rule::NegativeStride, stride < 1);
  if (buffer.freed)
    fail("use-after-free", "accesses a buffer that is freed");
  else if (!cell)
    fail("out-of-bounds", "accesses element " + Twine(address) +
                              " of an allocation of " +
                              Twine(buffer.cells.size() / countCells(view)));
  else if (access != Access::Read && buffer.storage == Storage::Constant)
    fail("write-to-constant", "writes to a constant global");
  else if (buffer.storage != Storage::Tensor &&
           (buffer.shadows || !levels.empty()))
    for (int64_t i = 0; i < countCells(view); ++i)
      checkRaces(buffer, cell - buffer.cells.data() + i, access);
  return isFine() ? cell : nullptr;
}

Val readElement(const View &view, const Val *cell) {
  if (!view.packed.width)
    return *cell;
  uint64_t bits = 0;
  State state = State::Defined;
  for (int64_t i = 0; i < countCells(view); ++i) {
    bits |= uint64_t(uint8_t(cell[i].integer)) << 8 * i;
    state = std::max(state, cell[i].state);
  }
  return state == State::Defined ? view.packed.fromBits(bits)
                                 : makeUndefined(state);
}

Val Machine::load(const View &view, int64_t address, Access access) {
  const Val *cell = touch(view, address, access);
  return cell ? readElement(view, cell) : makeUndefined(State::Poison);
}

void Machine::store(const View &view, int64_t address, Val value,
                    Access access) {
  Val *cell = touch(view, address, access);
  if (!cell)
    return;
  if (!view.packed.width) {
    *cell = value;
    return;
  }
  Val bits = view.packed.toBits(value, settings.isOutput);
  for (int64_t i = 0; i < countCells(view); ++i)
    cell[i] = {{int8_t(bits.integer >> 8 * i)}, bits.state};
}

const Aggregate *Machine::loadAll(const View &view) {
  Aggregate *all = makeAggregate(view.sizes);
  if (!all)
    return nullptr;
  forEachIndex(view.sizes, [&](ArrayRef<int64_t> index, int64_t position) {
    all->elements[position] = load(view, getAddress(view, index));
  });
  return isFine() ? all : nullptr;
}

void Machine::storeAll(const View &view, ArrayRef<Val> elements) {
  if (!spend(elements.size()))
    return;
  forEachIndex(view.sizes, [&](ArrayRef<int64_t> index, int64_t position) {
    store(view, getAddress(view, index), elements[position]);
  });
}

Shadow &Machine::getShadow(Buffer &buffer, int64_t cell) {
  if (!buffer.shadows)
    buffer.shadows = allocate<Shadow>(buffer.cells.size()).data();
  return buffer.shadows[cell];
}

void Machine::enterParallel() {
  ++clock;
  levels.push_back({clock, clock, current ? current->op : nullptr});
}

const Machine::Level *Machine::findParallelLevel(uint32_t time) const {
  for (const Level &level : levels)
    if (level.start <= time && time < level.iterationStart)
      return &level;
  return nullptr;
}

void Machine::checkRaces(Buffer &buffer, int64_t cell, Access access) {
  static const char *const verbs[] = {"reads", "writes", "atomically updates"};
  if (!isFine())
    return;
  Shadow &shadow = getShadow(buffer, cell);
  int mine = int(access);
  if (shadow.transfers[1] || (shadow.transfers[0] && access != Access::Read))
    return fail("dma-race", Twine(verbs[mine]) + " element " + Twine(cell) +
                                " during a DMA transfer of it");
  bool keepsEarlier = false;
  for (int other = 0; other < 3; ++other) {
    const Level *level = findParallelLevel(shadow.time[other]);
    if (!level)
      continue;
    if (other != mine || access == Access::Write)
      return fail("race", Twine(verbs[mine]) + " element " + Twine(cell) +
                              " while " + describe(shadow.op[other]) + " " +
                              verbs[other] +
                              " it in another iteration or thread of " +
                              describe(level->op));
    // Whatever later races with this access races with the earlier one too.
    keepsEarlier = true;
    orderMatters |= access == Access::Atomic;
  }
  if (!keepsEarlier && current) {
    shadow.time[mine] = clock;
    shadow.op[mine] = current->op;
  }
}

int64_t Machine::schedule(int64_t turn, int64_t count) const {
  if (settings.order % 2)
    turn = count - 1 - turn;
  if (settings.order < 2)
    return turn;
  int64_t step = settings.order / 2;
  while (std::gcd(step, count) != 1)
    ++step;
  return (__int128(turn) * step + count / 2 + settings.order / 4) % count;
}

} // namespace loopfuzz::interpreter
