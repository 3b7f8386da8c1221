// DMA transfers.

#ifndef LOOPFUZZ_INTERPRETER_DMA_H
#define LOOPFUZZ_INTERPRETER_DMA_H

#include "interpreter/Decoder.h"

namespace loopfuzz::interpreter {

/// The copy happens at once; until the wait, its cells are out of reach.
struct Dma {
  Place source, target, tag;
  /// The number of elements, and perhaps a stride and the length of a chunk.
  Slots counts;
  /// Which side has the lower memory space: 0 the source, 1 the target.
  std::optional<unsigned> slowSide;

  void start(Machine &m) const;
};

void emitDmaStart(Decoder &d, Dma dma, mlir::Value source, mlir::Value target);
void emitDmaWait(Decoder &d, Place tag);

} // namespace loopfuzz::interpreter

#endif // LOOPFUZZ_INTERPRETER_DMA_H
