#include "graph/Buffers.h"

#include "abi/ImageFacts.h"
#include "streams/MemoryPool.h"

#include <cstring>
#include <sstream>

namespace hipshot {

/// Registered memory stays the program's own after it is unregistered.
static std::optional<Allocation> findFreeable(const void *Address) {
  std::optional<Allocation> Block = findAllocation(Address);
  return Block && Block->Kind != MemoryKind::Registered ? Block : std::nullopt;
}

Buffers buffersOf(const KernelFacts &Facts, const void *Arguments) {
  Buffers Result;
  for (const PointerFacts &Use : Facts.Pointers) {
    const char *Pointer = nullptr;
    std::memcpy(&Pointer, static_cast<const char *>(Arguments) + Use.Offset,
                sizeof Pointer);
    if (!Pointer || !(Use.Read || Use.Written))
      continue;
    // A pointer at the end of one allocation may also begin the next, and then
    // there is no telling which the kernel needs.
    const auto Inside = findFreeable(Pointer),
               Before = findFreeable(Pointer - 1);
    if (Inside && (!Before || Before->Base == Inside->Base))
      Result.push_back({Pointer, Inside->Base + Inside->Size});
    else if (!Inside && Before)
      Result.push_back({Pointer - 1, Pointer});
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
