// What one launch may read and write. The table guard, the chain rule and the
// graph optimiser all go by this. It holds while allocationEpoch() stays the
// same.
#pragma once

#include "abi/ImageFacts.h"
#include "memory/Allocations.h"

namespace hipshot {

/// The use of one pointer argument or variable. A kernel is taken to reach the
/// whole of each allocation that Where names.
struct Touch {
  /// A null pointer reaches nothing, and is neither read nor written.
  uintptr_t Address = 0;
  Placement Where;
  bool Read = false, Written = false;
};

/// A view of storage that its maker provides, since a launch allocates nothing.
class Footprint {
public:
  /// How many Touches a launch of the kernel needs.
  static size_t sizeFor(const KernelFacts &Facts) {
    return Facts.Pointers.size() + Facts.Variables.size();
  }
  /// Variables gives the address of each of Facts.Variables.
  Footprint(const KernelFacts &Facts, std::span<void *const> Variables,
            const void *Arguments, Touch *Storage);

  /// Whether it is also that of this launch.
  bool describes(const KernelFacts &Kernel, const void *Arguments) const;

  /// One for each of the facts' pointers, then one for each variable.
  std::span<const Touch> touches() const { return Touches; }
  /// Table is among those of the kernel's variants.
  const Touch &touchOf(const TableFacts &Table) const;

  /// The first of the touches that may write there, or null.
  const Touch *findWrite(const Placement &Where) const;
  /// Whether all that the launch writes is known, and is memory of On that the
  /// host cannot see.
  bool writesOnlyTo(const Device &On) const;
  /// Whether the host or another device may learn from it, with no wait, that
  /// the work before it is done.
  bool maySignal() const;

private:
  const KernelFacts *Facts;
  std::span<const Touch> Touches;
};

/// The pointer at Offset in an argument block.
inline uintptr_t readPointer(const void *Arguments, uint32_t Offset) {
  uintptr_t Pointer;
  __builtin_memcpy(&Pointer, static_cast<const char *>(Arguments) + Offset,
                   sizeof Pointer);
  return Pointer;
}

} // namespace hipshot
