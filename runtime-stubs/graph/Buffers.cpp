#include "graph/Buffers.h"

#include "memory/Freed.h"
#include "streams/MemoryPool.h"

#include <sstream>

namespace hipshot {

/// Registered memory stays the program's own after it is unregistered.
static std::optional<Allocation> findFreeable(const void *Address) {
  std::optional<Allocation> Block = findAllocation(Address);
  return Block && Block->Kind != MemoryKind::Registered ? Block : std::nullopt;
}

Buffers buffersOf(const LoadedKernel &Callee, const void *Arguments) {
  std::vector<Touch> Storage;
  Buffers Result;
  // Variables come and go with the kernel itself.
  for (const Touch &Use : Callee.footprint(Arguments, Storage)
                              .touches()
                              .first(Callee.facts().Pointers.size())) {
    const auto *Pointer = reinterpret_cast<const char *>(Use.Address);
    const Extent &Inside = Use.Where.Inside, &Before = Use.Where.AtEndOf;
    // A pointer at the end of one allocation may also begin the next, and then
    // there is no telling which the kernel needs.
    if (!Inside.Base == !Before.Base || Inside.isRegistered() ||
        Before.isRegistered())
      continue;
    Result.push_back(Inside.Base ? Buffer{Pointer, Inside.Base + Inside.Size}
                                 : Buffer{Pointer - 1, Pointer});
  }
  return Result;
}

static Buffers firstBytes(std::initializer_list<const void *> Addresses) {
  Buffers Result;
  for (const void *Address : Addresses)
    if (const auto *Begin = static_cast<const char *>(Address);
        findFreeable(Begin))
      Result.push_back({Begin, Begin + 1});
  return Result;
}

Buffers buffersOf(const Copy &Work) {
  const bool IsEmpty = !Work.Width || !Work.Height || !Work.Depth;
  return IsEmpty ? Buffers() : firstBytes({Work.To, Work.From});
}

Buffers buffersOf(const Fill &Work) { return firstBytes({Work.To}); }

Buffers buffersOf(ValueOperations Work) {
  Buffers Result;
  for (const ValueOperation &Each : Work)
    for (const Buffer &Word : firstBytes({Each.Address}))
      Result.push_back(Word);
  return Result;
}

const Buffer *findFreed(std::span<const Buffer> Needed) {
  for (const Buffer &Each : Needed)
    if (const std::optional<Allocation> Block = findAllocation(Each.Begin);
        !Block || Block->Base + Block->Size < Each.End || isIdleInPool(*Block))
      return &Each;
  return nullptr;
}

uint64_t bufferEpoch() { return allocationEpoch() + poolReleases(); }

Status describeFreed(const Buffer &Freed) {
  std::ostringstream Text;
  Text << "a graph was not launched: a node uses the memory at "
       << static_cast<const void *>(Freed.Begin)
       << ", which has been freed; keep it until the graph's last launch, or "
          "update the node";
  return {Error::InvalidValue, Text.str()};
}

} // namespace hipshot
