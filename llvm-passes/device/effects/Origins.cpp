#include "device/effects/Origins.h"

#include <numeric>

using namespace llvm;
using namespace hipshot;

static bool isNear(int64_t Number) {
  return Number > -Offsets::Far && Number < Offsets::Far;
}

/// Continues Range's steps past any object, in the directions asked for and in
/// those in which it is already far out.
static Offsets extend(Offsets Range, bool Down, bool Up) {
  Down |= !isNear(Range.Min);
  Up |= !isNear(Range.Max);
  if (!Down && !Up)
    return Range;
  if (Range.Stride == 0)
    return Offsets::any();
  int64_t Phase = (Range.Min % Range.Stride + Range.Stride) % Range.Stride;
  int64_t Reach = (Offsets::Far / Range.Stride + 2) * Range.Stride;
  return {Down ? Phase - Reach : Range.Min, Up ? Phase + Reach : Range.Max,
          Range.Stride};
}

Offsets Offsets::exactly(int64_t Offset) {
  return isNear(Offset) ? Offsets{Offset, Offset, 0} : any();
}

Offsets Offsets::multiples(int64_t Scale, int64_t Least, int64_t Greatest) {
  if (Scale <= 0 || !isNear(Scale))
    return any();
  return extend({Scale * std::clamp(Least, -Far, Far),
                 Scale * std::clamp(Greatest, -Far, Far), Scale},
                false, false);
}

Offsets Offsets::unbounded() const { return extend(*this, true, true); }

Offsets Offsets::plus(const Offsets &Other) const {
  return extend(
      {Min + Other.Min, Max + Other.Max, std::gcd(Stride, Other.Stride)},
      !isNear(Min) || !isNear(Other.Min), !isNear(Max) || !isNear(Other.Max));
}

Offsets Offsets::including(const Offsets &Other) const {
  return extend({std::min(Min, Other.Min), std::max(Max, Other.Max),
                 std::gcd(std::gcd(Stride, Other.Stride), Min - Other.Min)},
                false, false);
}

Origins Origins::unknown() {
  Origins Result;
  Result.Unknown = true;
  return Result;
}

bool Origins::isOnlyBehind(const SmallBitVector &Allowed) const {
  return Pointers.any() && !Pointers.test(Allowed) && Variables.empty() &&
         Private.empty() && !Shared && !Constant && !Unknown;
}

bool Origins::mayOverlap(const Origins &Other) const {
  return Unknown || Other.Unknown || (Shared && Other.Shared) ||
         Pointers.anyCommon(Other.Pointers) ||
         any_of(Variables,
                [&](auto *V) { return Other.Variables.contains(V); }) ||
         any_of(Private, [&](const auto &Entry) {
           return Other.Private.contains(Entry.first);
         });
}

static bool merge(Origins &Into, const Origins &From, bool Widen) {
  bool Grew = From.Pointers.test(Into.Pointers) || From.Shared > Into.Shared ||
              From.Constant > Into.Constant || From.Unknown > Into.Unknown;
  Into.Pointers |= From.Pointers;
  Into.Shared |= From.Shared;
  Into.Constant |= From.Constant;
  Into.Unknown |= From.Unknown;
  Grew |= Into.Variables.set_union(From.Variables);
  for (const auto &[Object, Range] : From.Private) {
    auto [Entry, IsNew] = Into.Private.insert({Object, Range});
    Offsets Both = Entry->second.including(Range);
    Grew |= IsNew || Both != Entry->second;
    if (Both != Entry->second)
      Entry->second = Widen ? Both.unbounded() : Both;
  }
  return Grew;
}

void Origins::add(const Origins &Other) { merge(*this, Other, false); }

bool Origins::widen(const Origins &Other) { return merge(*this, Other, true); }

void Origins::shift(const Offsets &Distance) {
  for (auto &[Object, Range] : Private)
    Range = Range.plus(Distance);
}
