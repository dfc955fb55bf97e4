// The values in a kernel that a pattern of launches decides.
#pragma once

#include "abi/LaunchPattern.h"
#include "device/specialize/Coordinates.h"

#include "llvm/ADT/MapVector.h"

namespace llvm {
class Constant;
class Value;
} // namespace llvm

namespace hipshot {

/// A parameter, a load from a struct that is one, a read of a coordinate, or a
/// test of a pointer for null.
struct KnownInput {
  llvm::Constant *Value;
  /// What decides it: a coordinate's extent, or else these Bits.
  std::optional<Coordinate> Read;
  ArgumentBits Bits;
};

struct KnownInputs {
  llvm::MapVector<llvm::Value *, KnownInput> Constants;
  /// With their offsets in the argument block.
  llvm::MapVector<llvm::Value *, uint32_t> AlignedPointers;
};

KnownInputs findKnownInputs(llvm::Function &Kernel,
                            const LaunchPattern &Pattern);

} // namespace hipshot
