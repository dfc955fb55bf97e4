// A checked thread's beginning, and its reports (abi/SpirvChecks.h).
#pragma once

#include "../../support/Support.h"

#include "abi/SpirvChecks.h"

/// Small enough to repeat at each access.
#define CHECK_INLINE static DEVICE __attribute__((always_inline))
#define CHECK_OUTLINE static DEVICE __attribute__((cold, noinline))

DEVICE __attribute__((const)) unsigned long get_local_id(unsigned Axis);
DEVICE __attribute__((const)) unsigned long get_local_size(unsigned Axis);
DEVICE __attribute__((const)) unsigned long get_group_id(unsigned Axis);
DEVICE __attribute__((const)) unsigned long get_global_offset(unsigned Axis);

namespace hipshot::checker {

CHECK_INLINE LaunchWords launchWords() {
  return {get_global_offset(0), get_global_offset(1)};
}

SUPPORT uint64_t __hipshot_check_dynamic_bytes() {
  return launchWords().sharedBytes();
}

SUPPORT void __hipshot_check_begin(Thread &T, ModuleHeader *Home,
                                   uint32_t Kernel) {
  T.Home = Home;
  T.Block = nullptr;
  T.Objects = nullptr;
  T.Overlaps = Home->Process->Overlaps[launchWords().ticket()];
  T.Kernel = Kernel;
  T.Width = get_local_size(0);
  T.Height = get_local_size(1);
  T.Index = (get_local_id(2) * T.Height + get_local_id(1)) * T.Width +
            get_local_id(0);
  T.Group[0] = get_group_id(0);
  T.Group[1] = get_group_id(1);
  T.Group[2] = get_group_id(2);
}

/// Where an access lies, as Report has it.
struct Place {
  uint32_t Object;
  uint64_t Offset, Size;
};

/// Gives a report to fill in and publish, or null if the site has made one.
CHECK_OUTLINE Report *openReport(const Thread &T, Problem What, Access Cause) {
  State &Process = *T.Home->Process;
  const uint32_t Bit = 1U << static_cast<uint32_t>(What);
  if (isError(What) &&
      !(__atomic_load_n(&Process.Errors, __ATOMIC_RELAXED) & Bit))
    __atomic_fetch_or(&Process.Errors, Bit, __ATOMIC_RELAXED);
  uint32_t &Reported = T.Home->Reported[Cause.site()];
  if ((__atomic_load_n(&Reported, __ATOMIC_RELAXED) & Bit) ||
      (__atomic_fetch_or(&Reported, Bit, __ATOMIC_RELAXED) & Bit))
    return nullptr;

  const uint64_t Position =
      __atomic_fetch_add(&Process.Head, 1, __ATOMIC_RELAXED);
  // A thread of the host's is always emptying the ring.
  while (Position - __atomic_load_n(&Process.Tail, __ATOMIC_ACQUIRE) >=
         State::MostReports)
    ;
  Report &Found = Process.Reports[Position % State::MostReports];
  Found.Stamp = ~Position;
  Found.Home = T.Home;
  Found.What = What;
  Found.Kernel = T.Kernel;
  Found.Cause = Cause;
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    Found.Block[Axis] = T.Group[Axis];
  Found.BlockWidth = T.Width;
  Found.BlockHeight = T.Height;
  Found.Thread = T.Index;
  return &Found;
}

CHECK_INLINE void publish(Report &Found) {
  __atomic_store_n(&Found.Stamp, ~Found.Stamp + 1, __ATOMIC_RELEASE);
}

CHECK_INLINE void locate(Report &Found, uint64_t Bytes, Place Where) {
  Found.Bytes = Bytes;
  Found.Object = Where.Object;
  Found.Offset = static_cast<int64_t>(Where.Offset);
  Found.Size = Where.Size;
}

CHECK_INLINE bool fits(uint64_t Offset, uint64_t Bytes, uint64_t Size) {
  return (Offset <= Size) & (Bytes <= Size - Offset);
}

CHECK_OUTLINE bool refuseInObject(const Thread &T, uint64_t Cause,
                                  uint64_t Bytes, uint32_t Object,
                                  uint64_t Offset, uint64_t Size) {
  if (Bytes == 0)
    return true;
  if (Report *Found =
          openReport(T,
                     fits(Offset, Bytes, Size) ? Problem::Misaligned
                                               : Problem::OutOfBounds,
                     {Cause})) {
    locate(*Found, Bytes, {Object, Offset, Size});
    publish(*Found);
  }
  return false;
}

/// Checks an access to a known object, whose own address is aligned.
SUPPORT bool __hipshot_check_object(const Thread &T, uint64_t Cause,
                                    uint64_t Bytes, uint32_t Object,
                                    uint64_t Offset, uint64_t Size) {
  return (fits(Offset, Bytes, Size) &&
          !(Offset & Access{Cause}.alignmentMask())) ||
         refuseInObject(T, Cause, Bytes, Object, Offset, Size);
}

} // namespace hipshot::checker
