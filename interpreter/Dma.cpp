#include "interpreter/Dma.h"

using namespace mlir;

namespace loopfuzz::interpreter {

void Dma::start(Machine &m) const {
  int64_t starts[2] = {}, tagAddress = 0;
  Ints numbers;
  if (!m.require(counts, numbers, "transfers"))
    return;
  int64_t count = numbers[0];
  bool isStrided = numbers.size() == 3;
  if (count <= 0 || (isStrided && (numbers[2] <= 0 || count % numbers[2])))
    return m.ruleOut(Rule::NoStatedMeaning,
                     "transfers no whole number of chunks");
  const View *views[] = {source.find(m, starts[0]), target.find(m, starts[1])};
  const View *tags = tag.find(m, tagAddress);
  if (!m.isFine())
    return;
  // Any more, and the loop below leaves a buffer first.
  count = std::min<int64_t>(count, views[0]->buffer->cells.size() +
                                       views[1]->buffer->cells.size() + 1);
  if (!m.spend(count))
    return;
  // A stride belongs to the slower memory space, which is the larger buffer.
  if (!isContiguous(*views[0]) || !isContiguous(*views[1]) ||
      (isStrided && (!slowSide || countElements(views[*slowSide]->sizes) <
                                      countElements(views[!*slowSide]->sizes))))
    return m.ruleOut(Rule::NoStatedMeaning,
                     "does not say which elements it transfers");

  Transfer transfer{findCell(*tags, tagAddress)};
  for (const Transfer &other : m.transfers)
    m.breakRule(Rule::UnawaitedDma, other.tag == transfer.tag);
  MutableArrayRef<uint32_t *> counters = m.allocate<uint32_t *>(2 * count);
  for (int64_t i = 0; i < count; ++i) {
    int64_t addresses[2];
    for (unsigned side : {0, 1}) {
      const View &view = *views[side];
      uint64_t distance = i;
      if (isStrided && side == slowSide)
        distance = uint64_t(i / numbers[2]) * numbers[1] + i % numbers[2];
      addresses[side] = starts[side] + distance;
      uint64_t position = uint64_t(addresses[side]) - view.offset;
      const Val *cell = findCell(view, addresses[side]);
      if (!cell || position >= uint64_t(countElements(view.sizes)))
        return m.fail("out-of-bounds", "transfers element " + Twine(position) +
                                           " of a memref with sizes " +
                                           printInts(view.sizes));
      counters[2 * i + side] =
          &m.getShadow(*view.buffer, cell - view.buffer->cells.data())
               .transfers[side];
    }
    Val value = m.load(*views[0], addresses[0]);
    ++*counters[2 * i];
    m.store(*views[1], addresses[1], value);
    ++*counters[2 * i + 1];
  }
  transfer.counters = counters;
  m.transfers.push_back(transfer);
}

void emitDmaStart(Decoder &d, Dma dma, Value source, Value target) {
  auto getSpace = [](Value memref) -> std::optional<int64_t> {
    Attribute space = cast<MemRefType>(memref.getType()).getMemorySpace();
    if (auto number = dyn_cast_if_present<IntegerAttr>(space))
      return number.getValue().getLimitedValue();
    return space ? std::nullopt : std::optional<int64_t>(0);
  };
  std::optional<int64_t> from = getSpace(source), to = getSpace(target);
  if (from && to && from != to)
    dma.slowSide = *to < *from;
  if (getElementTypeOrSelf(source) != getElementTypeOrSelf(target))
    return d.reject(" between different types");
  d.emit([=](Machine &m) { dma.start(m); });
}

void emitDmaWait(Decoder &d, Place tag) {
  d.emit([=](Machine &m) {
    int64_t address = 0;
    const View *tags = tag.find(m, address);
    if (!tags || !m.spend(m.transfers.size()))
      return;
    size_t before = m.transfers.size();
    llvm::erase_if(m.transfers, [&](const Transfer &transfer) {
      if (transfer.tag != findCell(*tags, address))
        return false;
      for (uint32_t *counter : transfer.counters)
        --*counter;
      return true;
    });
    m.breakRule(Rule::UnawaitedDma, m.transfers.size() == before);
  });
}

} // namespace loopfuzz::interpreter
