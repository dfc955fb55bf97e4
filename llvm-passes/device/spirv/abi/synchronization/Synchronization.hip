// Barriers and warp operations over OpenCL's work-group barrier. Every thread
// of the block must call each of these functions together.
#include "../support/Support.h"
#include "Meeting.h"

using namespace hipshot::spirv;

DEVICE __attribute__((const)) unsigned long get_local_id(unsigned Axis);
DEVICE __attribute__((const)) unsigned long get_local_size(unsigned Axis);
DEVICE __attribute__((convergent)) void barrier(unsigned Fences);

constexpr unsigned WarpSize = 32, MaxThreads = 1024;

SHARED unsigned __hipshot_values[MaxThreads];
SHARED unsigned __hipshot_states[MaxThreads];
// By warp.
SHARED unsigned __hipshot_ballots[MaxThreads / WarpSize];
SHARED unsigned __hipshot_lowest_in_warp[MaxThreads / WarpSize];
// By the parity of the round, so that one can be reset while the other is read.
SHARED unsigned __hipshot_lowest[2];
SHARED unsigned __hipshot_counts[2];
SHARED unsigned __hipshot_last_busy_round[2];

static DEVICE unsigned threadIndex() {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) *
             get_local_size(0) +
         get_local_id(0);
}

static DEVICE unsigned threadCount() {
  return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

/// The lanes that exist in the warp that Leader begins.
static DEVICE unsigned laneCount(unsigned Leader) {
  return __builtin_elementwise_min(threadCount() - Leader, WarpSize);
}

static DEVICE unsigned threadAtLane(unsigned Lane) {
  return threadIndex() / WarpSize * WarpSize + Lane % WarpSize;
}

SUPPORT void __hipshot_barrier() { barrier(LocalAndGlobalMemory); }

SUPPORT void __hipshot_warp_barrier() { __hipshot_barrier(); }

SUPPORT unsigned __hipshot_shuffle(unsigned Value, unsigned Lane) {
  __hipshot_values[threadIndex()] = Value;
  __hipshot_barrier();
  unsigned Source = threadAtLane(Lane);
  unsigned Result = __hipshot_values[Source];
  Result = Source < threadCount() ? Result : 0;
  __hipshot_barrier();
  return Result;
}

SUPPORT unsigned __hipshot_met_ballot() {
  return __hipshot_ballots[threadIndex() / WarpSize];
}

SUPPORT unsigned __hipshot_ballot(int Predicate) {
  unsigned Thread = threadIndex();
  __hipshot_values[Thread] = Predicate != 0;
  __hipshot_barrier();
  if (Thread % WarpSize == 0) {
    const unsigned *Values = __hipshot_values + Thread;
    unsigned Ballot = 0;
    for (unsigned Lane = 0; Lane != laneCount(Thread); ++Lane)
      Ballot |= Values[Lane] << Lane;
    __hipshot_ballots[Thread / WarpSize] = Ballot;
  }
  __hipshot_barrier();
  return __hipshot_met_ballot();
}

SUPPORT unsigned __hipshot_barrier_count(int Predicate) {
  __hipshot_values[threadIndex()] = Predicate != 0;
  __hipshot_barrier();
  if (threadIndex() == 0) {
    unsigned Count = 0;
    for (unsigned Thread = 0; Thread != threadCount(); ++Thread)
      Count += __hipshot_values[Thread];
    __hipshot_counts[0] = Count;
  }
  __hipshot_barrier();
  return __hipshot_counts[0];
}

/// The meeting of a kernel whose only points are plain barriers. A stale value
/// in local memory costs one idle round.
SUPPORT Verdict __hipshot_meet_at_barrier(unsigned State, unsigned Round) {
  unsigned &LastBusyRound = __hipshot_last_busy_round[Round % 2];
  if (State != Finished)
    LastBusyRound = Round;
  __hipshot_barrier();
  if (LastBusyRound != Round)
    return Verdict::Leave;
  return State == Finished ? Verdict::Wait : Verdict::Resume;
}

static DEVICE void summarizeWarp(unsigned Leader, unsigned Round) {
  const unsigned *States = __hipshot_states + Leader;
  const unsigned *Values = __hipshot_values + Leader;
  unsigned Lowest = Finished, Ballot = 0;
  for (unsigned Lane = 0; Lane != laneCount(Leader); ++Lane)
    Lowest = __builtin_elementwise_min(Lowest, States[Lane]);
  for (unsigned Lane = 0; Lane != laneCount(Leader); ++Lane)
    Ballot |= unsigned{(States[Lane] == Lowest) && (Values[Lane] != 0)} << Lane;
  __hipshot_lowest_in_warp[Leader / WarpSize] = Lowest;
  __hipshot_ballots[Leader / WarpSize] = Ballot;
  __scoped_atomic_fetch_min(&__hipshot_lowest[Round % 2], Lowest,
                            __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
  if (Lowest == FirstBarrierState)
    __scoped_atomic_fetch_add(&__hipshot_counts[Round % 2],
                              __builtin_popcount(Ballot), __ATOMIC_RELAXED,
                              __MEMORY_SCOPE_WRKGRP);
}

/// The general meeting. Value and Lane are the operands of the point that the
/// thread waits at, and Shuffled is its result if it is a shuffle.
SUPPORT Verdict __hipshot_meet(unsigned State, unsigned Round, unsigned Value,
                               unsigned Lane, unsigned *Shuffled) {
  // As on a GPU, threads may arrive at a barrier from different places.
  if (State & FirstBarrierState)
    State = FirstBarrierState;
  unsigned Thread = threadIndex();
  __hipshot_states[Thread] = State;
  __hipshot_values[Thread] = Value;
  if (Thread == 0) {
    __hipshot_lowest[Round % 2] = Finished;
    __hipshot_counts[Round % 2] = 0;
  }
  __hipshot_barrier();

  unsigned Source = threadAtLane(Lane);
  bool IsActive = Source < threadCount() && __hipshot_states[Source] == State;
  *Shuffled = IsActive ? __hipshot_values[Source] : 0;
  if (Thread % WarpSize == 0)
    summarizeWarp(Thread, Round);
  __hipshot_barrier();

  unsigned Lowest = __hipshot_lowest[Round % 2];
  if (Lowest == Finished)
    return Verdict::Leave;
  if (State < FirstBarrierState)
    Lowest = __hipshot_lowest_in_warp[Thread / WarpSize];
  return State == Lowest ? Verdict::Resume : Verdict::Wait;
}

SUPPORT unsigned __hipshot_met_count(unsigned Round) {
  return __hipshot_counts[Round % 2];
}
