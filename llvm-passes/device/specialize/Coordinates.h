// How each target's code reads threadIdx, blockIdx, blockDim and gridDim. A
// read that is not recognised simply stays a read.
#pragma once

#include "abi/ImageFacts.h"

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace hipshot {

struct Coordinate {
  /// Of blocks in the grid, or else of threads in the block.
  bool InGrid;
  /// A position, or else a size.
  bool IsIndex;
  unsigned Axis;

  /// The size along its axis.
  auto &extentIn(auto &Shape) const {
    return (InGrid ? Shape.Grid : Shape.Block)[Axis];
  }
};

std::optional<Coordinate> coordinateOf(const llvm::Instruction &I);

/// Tells the back end that Kernel runs only in such blocks, if it can use that.
void requireBlock(llvm::Function &Kernel, Extents Block);

} // namespace hipshot
