// The objects that a pointer may point into.
#pragma once

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallBitVector.h"

namespace llvm {
class GlobalVariable;
class Value;
} // namespace llvm

namespace hipshot {

/// The offsets Min, Min + Stride, and so on up to Max.
struct Offsets {
  /// Farther from an object's start than any access to it.
  static constexpr int64_t Far = int64_t(1) << 30;

  int64_t Min = 0;
  int64_t Max = 0;
  int64_t Stride = 0;

  static Offsets exactly(int64_t Offset);
  static Offsets any() { return {-Far, Far, 1}; }
  /// Scale times each number from Least to Greatest.
  static Offsets multiples(int64_t Scale, int64_t Least, int64_t Greatest);

  bool isExact() const { return Min == Max; }
  Offsets plus(const Offsets &Other) const;
  Offsets including(const Offsets &Other) const;
  /// The same steps, continued in both directions.
  Offsets unbounded() const;

  bool operator==(const Offsets &) const = default;
};

struct Origins {
  /// The memory behind these pointers of the kernel's layout.
  llvm::SmallBitVector Pointers;
  llvm::SmallSetVector<llvm::GlobalVariable *, 1> Variables;
  /// A thread's own objects: allocas and arguments passed in memory.
  llvm::SmallMapVector<const llvm::Value *, Offsets, 1> Private;
  bool Shared = false;
  /// Literals and launch data, which nothing writes.
  bool Constant = false;
  bool Unknown = false;

  static Origins unknown();

  /// Other blocks, kernels or the host may see this memory.
  bool mayBeGlobal() const {
    return Unknown || Pointers.any() || !Variables.empty();
  }
  /// It can only be memory behind the given pointers.
  bool isOnlyBehind(const llvm::SmallBitVector &Allowed) const;
  bool mayOverlap(const Origins &Other) const;

  void add(const Origins &Other);
  /// Like add, but offsets that grow become unbounded, so that repeated calls
  /// settle. Returns whether anything was added.
  bool widen(const Origins &Other);
  void shift(const Offsets &Distance);
};

} // namespace hipshot
