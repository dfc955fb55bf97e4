// A block's state, and whether all of its threads come to each barrier. A CPU
// runs a block on one core, so its threads need no atomics among themselves.
#pragma once

#include "Reports.hip"

namespace hipshot::checker {

// By its unmangled name, it counts as none of the kernel's own shared memory.
extern "C" {
SHARED BlockState *__hipshot_check_block;
}

CHECK_OUTLINE BlockState *takeBlock(State &Process) {
  for (uint64_t Next = 0;; Next = (Next + 1) % Process.BlockCount)
    if (BlockState &Block = Process.Blocks[Next];
        !__atomic_load_n(&Block.IsTaken, __ATOMIC_RELAXED) &&
        !__atomic_exchange_n(&Block.IsTaken, 1, __ATOMIC_ACQUIRE)) {
      Block.FirstEpoch = ++Block.LastEpoch;
      Block.HasDiverged = false;
      return &Block;
    }
}

/// A barrier comes between this and the next.
SUPPORT void __hipshot_check_take_block(const Thread &T) {
  if (T.Index == 0)
    __hipshot_check_block = takeBlock(*T.Home->Process);
}

SUPPORT void __hipshot_check_enter_block(Thread &T) {
  T.Block = __hipshot_check_block;
  T.Epoch = T.Block->FirstEpoch;
  T.Step = 0;
  T.Count = T.Width * T.Height * get_local_size(2);
  T.RepeatingWave = T.Home->Kinds & Lockstep ? 0 : 1U << T.Index / WaveLanes;
  T.Block->Joins[T.Index] = 0;
}

/// Follows a barrier that every thread has come to, finished.
SUPPORT void __hipshot_check_leave_block(const Thread &T) {
  if (T.Index == 0)
    __atomic_store_n(&T.Block->IsTaken, 0, __ATOMIC_RELEASE);
}

SUPPORT void __hipshot_check_after_barrier(Thread &T) {
  T.Block->LastEpoch = ++T.Epoch;
  T.Step = 0;
}

SUPPORT void __hipshot_check_after_warp_barrier(Thread &T) { ++T.Step; }

SUPPORT void __hipshot_check_join(const Thread &T) {
  ++T.Block->Joins[T.Index];
}

/// Thread is at Barrier, and Other is at Elsewhere, or has finished.
CHECK_OUTLINE void reportBarrier(const Thread &T, Problem What, Access Barrier,
                                 uint32_t Thread, uint32_t Other,
                                 Access Elsewhere) {
  T.Block->HasDiverged |= isError(What);
  if (Report *Found = openReport(T, What, Barrier)) {
    Found->Thread = Thread;
    Found->Other = Mark::of(Elsewhere.site(), Other);
    Found->OtherCause = Elsewhere;
    publish(*Found);
  }
}

COLD_SUPPORT void __hipshot_check_arrive(const Thread &T, uint64_t Cause) {
  BlockState &Block = *T.Block;
  BlockState::Arrival &At = Block.Arrivals[T.Epoch % 2];
  const Access Barrier{Cause};
  Block.ArrivedIn[T.Index] = T.Epoch;
  if (At.Epoch != T.Epoch)
    At = {T.Epoch, 0, Barrier, T.Index, false};
  ++At.Count;
  if (At.Barrier.site() == Barrier.site() || Block.HasDiverged)
    return;
  // The one to blame is the one that a thread can pass by.
  if (At.Barrier.has(Access::Skippable) || !Barrier.has(Access::Skippable))
    reportBarrier(T, Problem::PartialBarrier, At.Barrier, At.FirstThread,
                  T.Index, Barrier);
  else
    reportBarrier(T, Problem::PartialBarrier, Barrier, T.Index, At.FirstThread,
                  At.Barrier);
}

/// The threads that did not come have finished. One that has been through more
/// joins than this thread went past the barrier, and any other returned.
CHECK_OUTLINE void judgeAbsent(const Thread &T, Access Barrier) {
  const BlockState &Block = *T.Block;
  uint32_t Absent = 0;
  for (uint32_t Other = T.Count; Other-- != 0;)
    if (Block.ArrivedIn[Other] != T.Epoch)
      Absent = Other;
  if (Barrier.has(Access::Skippable))
    for (uint32_t Other = Absent; Other != T.Count; ++Other)
      if (Block.ArrivedIn[Other] != T.Epoch &&
          Block.Joins[Other] > Block.Joins[T.Index])
        return reportBarrier(T, Problem::PartialBarrier, Barrier, T.Index,
                             Other, {});
  reportBarrier(T, Problem::ReturnedEarly, Barrier, T.Index, Absent, {});
}

COLD_SUPPORT void __hipshot_check_depart(const Thread &T, uint64_t Cause) {
  BlockState::Arrival &At = T.Block->Arrivals[T.Epoch % 2];
  if (At.Count == T.Count || At.WasJudged || T.Block->HasDiverged)
    return;
  At.WasJudged = true;
  judgeAbsent(T, {Cause});
}

} // namespace hipshot::checker
