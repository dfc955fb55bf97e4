// Launches that are being held, with copies of their arguments.
#pragma once

#include "abi/KernelDescriptor.h"
#include "contract/Commands.h"

#include <cstring>
#include <span>

namespace hipshot::gather {

class Batch {
public:
  /// Longer graphs gain little, and their kernels wait longer to start.
  static constexpr size_t Capacity = 32;

  std::span<const Dispatch> launches() const { return {Launches, Count}; }
  size_t size() const { return Count; }
  bool isFull() const {
    return Count == Capacity || Used + MaxBlockSize > sizeof Arguments;
  }

  void add(const Dispatch &Work) {
    Dispatch &Added = Launches[Count++] = Work;
    Added.Arguments = Arguments + Used;
    if (Work.ArgumentBytes != 0)
      std::memcpy(Arguments + Used, Work.Arguments, Work.ArgumentBytes);
    Used += (Work.ArgumentBytes + BlockAlignment - 1) & ~(BlockAlignment - 1);
  }
  void clear() { Count = Used = 0; }

private:
  size_t Count = 0, Used = 0;
  Dispatch Launches[Capacity];
  alignas(BlockAlignment) char Arguments[Capacity * 1024 + MaxBlockSize];
};

} // namespace hipshot::gather
