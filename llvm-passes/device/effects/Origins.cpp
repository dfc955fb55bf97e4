#include "device/effects/Origins.h"

#include <numeric>

using namespace llvm;
using namespace hipshot;

static bool isNear(int64_t Number) {
  return Number > -Offsets::Far && Number < Offsets::Far;
}

static bool isBounded(const Offsets &Range) {
  return isNear(Range.Min) && isNear(Range.Max);
}

Offsets Offsets::exactly(int64_t Offset) {
  return isNear(Offset) ? Offsets{Offset, Offset, 0} : any();
}

Offsets Offsets::multiples(int64_t Scale, int64_t Least, int64_t Greatest) {
  if (Scale <= 0 || !isNear(Scale))
    return any();
  if (isNear(Least) && isNear(Greatest)) {
    Offsets Range{Scale * Least, Scale * Greatest, Scale};
    if (isBounded(Range))
      return Range;
  }
  return Offsets{0, 0, Scale}.unbounded();
}

Offsets Offsets::unbounded() const {
  if (Stride == 0)
    return *this;
  int64_t Phase = (Min % Stride + Stride) % Stride;
  int64_t Reach = (Far / Stride + 2) * Stride;
  return {Phase - Reach, Phase + Reach, Stride};
}

Offsets Offsets::plus(const Offsets &Other) const {
  Offsets Sum{Min + Other.Min, Max + Other.Max, std::gcd(Stride, Other.Stride)};
  if (isBounded(*this) && isBounded(Other) && isBounded(Sum))
    return Sum;
  return Sum.Stride == 0 ? any() : Sum.unbounded();
}

Offsets Offsets::including(const Offsets &Other) const {
  Offsets Both{std::min(Min, Other.Min), std::max(Max, Other.Max),
               std::gcd(std::gcd(Stride, Other.Stride), Min - Other.Min)};
  return isBounded(Both) ? Both : Both.unbounded();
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
