#include "plan/Effects.h"

#include "code/Kernel.h"
#include "memory/Memory.h"

#include <cstring>

namespace hipshot {

using optimiser::Access;
using optimiser::Kind;
using optimiser::Node;

/// Whether only a device's work can see the memory change.
static bool isDeviceOnly(const std::optional<Allocation> &Block) {
  return Block && (Block->Kind == MemoryKind::Device ||
                   Block->Kind == MemoryKind::Variable);
}

static Access access(const void *Base, size_t Size, Access::Mode How) {
  const auto Begin = reinterpret_cast<uintptr_t>(Base);
  return {Begin, Begin + Size, How};
}

static Node effects(const Dispatch &Work) {
  const KernelFacts &Facts = Work.Callee->facts();
  Node Result;
  bool Opaque = Facts.UnknownReads || Facts.UnknownWrites || Facts.Observable ||
                Facts.Signals;
  auto Reach = [&](const std::optional<Allocation> &Block, const auto &Use) {
    Opaque |= !isDeviceOnly(Block);
    const void *Base = Block ? Block->Base : nullptr;
    const size_t Size = Block ? Block->Size : SIZE_MAX;
    if (Use.Read)
      Result.Accesses.push_back(access(Base, Size, Access::Read));
    if (Use.Written)
      Result.Accesses.push_back(access(Base, Size, Access::Write));
  };

  for (const PointerFacts &Use : Facts.Pointers) {
    const void *Pointer;
    std::memcpy(&Pointer,
                static_cast<const char *>(Work.Arguments) + Use.Offset,
                sizeof Pointer);
    if (Pointer)
      Reach(placePointer(Pointer), Use);
  }
  for (size_t Index = 0; Index < Facts.Variables.size(); ++Index)
    Reach(findAllocation(Work.Callee->variableAddresses()[Index]),
          Facts.Variables[Index]);
  Result.Freedom = Opaque ? Kind::Opaque : Kind::Movable;
  return Result;
}

static Node effects(const Copy &Work) {
  Node Result;
  auto Extent = [&](size_t Pitch, size_t SlicePitch) {
    return (Work.Depth - 1) * SlicePitch + (Work.Height - 1) * Pitch +
           Work.Width;
  };
  const size_t Written = Extent(Work.ToPitch, Work.ToSlicePitch);
  const bool Dense = Written == Work.Width * Work.Height * Work.Depth;
  if (isDeviceOnly(findAllocation(Work.To)))
    Result.Freedom = isDeviceOnly(findAllocation(Work.From)) ? Kind::Removable
                                                             : Kind::Ordered;
  Result.Accesses = {
      access(Work.To, Written, Dense ? Access::Overwrite : Access::Write),
      access(Work.From, Extent(Work.FromPitch, Work.FromSlicePitch),
             Access::Read)};
  return Result;
}

static Node effects(const Fill &Work) {
  Node Result;
  if (!isDeviceOnly(findAllocation(Work.To)))
    return Result;
  const size_t Written = (Work.Height - 1) * Work.Pitch + Work.Width;
  const bool Dense = Written == Work.Width * Work.Height;
  Result.Freedom = Kind::Removable;
  Result.Accesses = {
      access(Work.To, Written, Dense ? Access::Overwrite : Access::Write)};
  return Result;
}

static Node effects(const HostCall &) { return {}; }

static Node effects(std::monostate) {
  Node Result;
  Result.Freedom = Kind::Removable;
  return Result;
}

Node effectsOf(const Command &Work) {
  return std::visit([](const auto &Each) { return effects(Each); }, Work);
}

} // namespace hipshot
