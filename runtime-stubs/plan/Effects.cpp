#include "plan/Effects.h"

#include "code/LoadedKernel.h"

namespace hipshot {

using optimiser::Access;
using optimiser::Kind;
using optimiser::Node;

/// Whether only a device's work can see the memory change.
static bool isDeviceOnly(const void *Address) {
  return place(reinterpret_cast<uintptr_t>(Address)).Inside.Keeper;
}

static Access access(const void *Base, size_t Size, Access::Mode How) {
  const auto Begin = reinterpret_cast<uintptr_t>(Base);
  return {Begin, Begin + Size, How};
}

static Node effects(const Dispatch &Work) {
  const LoadedKernel &Callee = Work.Callee->kernel();
  const KernelFacts &Facts = Callee.facts();
  Node Result;
  auto Reach = [&](const Touch &Use, const void *Base, size_t Size) {
    if (Use.Read)
      Result.Accesses.push_back(access(Base, Size, Access::Read));
    if (Use.Written)
      Result.Accesses.push_back(access(Base, Size, Access::Write));
  };

  bool Opaque = Facts.UnknownReads || Facts.UnknownWrites || Facts.Observable ||
                Facts.Signals;
  std::vector<Touch> Storage;
  const Footprint Touched = Callee.footprint(Work.Arguments, Storage);
  for (const Touch &Use : Touched.touches()) {
    if (Use.Address && !Use.Where.keeper()) {
      Opaque = true;
      Reach(Use, nullptr, SIZE_MAX);
    }
    for (const Extent &Block : {Use.Where.Inside, Use.Where.AtEndOf})
      if (Block.Base)
        Reach(Use, Block.Base, Block.Size);
  }
  Result.Freedom = Opaque ? Kind::Opaque : Kind::Movable;
  return Result;
}

static Node effects(const Copy &Work) {
  Node Result;
  auto Length = [&](size_t Pitch, size_t SlicePitch) {
    return (Work.Depth - 1) * SlicePitch + (Work.Height - 1) * Pitch +
           Work.Width;
  };
  const size_t Written = Length(Work.ToPitch, Work.ToSlicePitch);
  const bool Dense = Written == Work.Width * Work.Height * Work.Depth;
  if (isDeviceOnly(Work.To))
    Result.Freedom = isDeviceOnly(Work.From) ? Kind::Removable : Kind::Ordered;
  Result.Accesses = {
      access(Work.To, Written, Dense ? Access::Overwrite : Access::Write),
      access(Work.From, Length(Work.FromPitch, Work.FromSlicePitch),
             Access::Read)};
  return Result;
}

static Node effects(const Fill &Work) {
  Node Result;
  if (!isDeviceOnly(Work.To))
    return Result;
  const size_t Written = (Work.Height - 1) * Work.Pitch + Work.Width;
  const bool Dense = Written == Work.Width * Work.Height;
  Result.Freedom = Kind::Removable;
  Result.Accesses = {
      access(Work.To, Written, Dense ? Access::Overwrite : Access::Write)};
  return Result;
}

static Node effects(const HostCall &) { return {}; }

static Node effects(ValueOperations) { return {}; }

static Node effects(std::monostate) {
  Node Result;
  Result.Freedom = Kind::Removable;
  return Result;
}

Node effectsOf(const Command &Work) {
  return std::visit([](const auto &Each) { return effects(Each); }, Work);
}

} // namespace hipshot
