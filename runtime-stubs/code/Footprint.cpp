#include "code/Footprint.h"

#include <algorithm>

namespace hipshot {

Footprint::Footprint(const KernelFacts &Facts, std::span<void *const> Variables,
                     const void *Arguments, Touch *Storage)
    : Facts(&Facts), Touches(Storage, sizeFor(Facts)) {
  for (const PointerFacts &Use : Facts.Pointers) {
    uintptr_t Address = readPointer(Arguments, Use.Offset);
    new (Storage++)
        Touch(Address ? Touch{Address, place(Address), Use.Read, Use.Written}
                      : Touch());
  }
  for (size_t Index = 0; const VariableUse &Use : Facts.Variables) {
    auto Address = reinterpret_cast<uintptr_t>(Variables[Index++]);
    Placement Where = place(Address);
    // Unlike a pointer, it cannot stand for the end of its neighbour.
    Where.AtEndOf = {};
    new (Storage++) Touch{Address, Where, Use.Read, Use.Written};
  }
}

bool Footprint::describes(const KernelFacts &Kernel,
                          const void *Arguments) const {
  const Touch *Known = Touches.data();
  return Facts == &Kernel &&
         std::ranges::all_of(Kernel.Pointers, [&](const PointerFacts &Use) {
           return Known++->Address == readPointer(Arguments, Use.Offset);
         });
}

const Touch &Footprint::touchOf(const TableFacts &Table) const {
  auto Use = std::ranges::lower_bound(Facts->Pointers, Table.Offset, {},
                                      &PointerFacts::Offset);
  return Touches[Use - Facts->Pointers.begin()];
}

const Touch *Footprint::findWrite(const Placement &Where) const {
  auto Found = std::ranges::find_if(Touches, [&](const Touch &Each) {
    return Each.Written && Each.Where.mayOverlap(Where);
  });
  return Found == Touches.end() ? nullptr : &*Found;
}

bool Footprint::maySignal() const {
  // A flag in managed memory, or behind a loaded pointer, is written with a
  // volatile or atomic access, which the facts show.
  return Facts->Observable || Facts->Signals ||
         std::ranges::any_of(Touches, [](const Touch &Each) {
           return Each.Written && (Each.Where.Inside.isPinned() ||
                                   Each.Where.AtEndOf.isPinned());
         });
}

bool Footprint::writesOnlyTo(const Device &On) const {
  return !Facts->UnknownWrites &&
         std::ranges::all_of(Touches, [&](const Touch &Each) {
           return !Each.Written || Each.Where.keeper() == &On;
         });
}

} // namespace hipshot
