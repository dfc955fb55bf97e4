// Races in shared memory, and reads of what nothing wrote. Two accesses race if
// different waves make them between the same two barriers, one of them writes,
// and they are not both atomic. Two things excuse that: the waves store the
// same value, or one of them has waited on a flag or a lock.
#pragma once

#include "Reports.hip"

namespace hipshot::checker {

struct SharedAccess {
  Access Cause;
  uint64_t Address, Bytes, Value;
  Place Where;
};

SUPPORT void __hipshot_check_wait(const Thread &T) {
  BlockState &Block = *T.Block;
  if (Block.WaitersEpoch != T.Epoch)
    Block.Waiters = 0;
  Block.WaitersEpoch = T.Epoch;
  Block.Waiters |= 1U << T.Index / WaveLanes;
}

CHECK_INLINE uint32_t waitersOf(const Thread &T) {
  return T.Block->WaitersEpoch == T.Epoch ? T.Block->Waiters : 0;
}

CHECK_INLINE bool changesNothing(const SharedAccess &Store) {
  if (!Store.Cause.has(Access::GivesValue | Access::GivesSource))
    return false;
  const auto *Old = reinterpret_cast<const volatile uint8_t *>(Store.Address);
  const auto *New = reinterpret_cast<const volatile uint8_t *>(Store.Value);
  for (uint64_t Byte = 0; Byte != Store.Bytes; ++Byte)
    if (Old[Byte] != (Store.Cause.has(Access::GivesSource)
                          ? New[Byte]
                          : static_cast<uint8_t>(Store.Value >> Byte % 8 * 8)))
      return false;
  return true;
}

CHECK_OUTLINE void reportShared(const Thread &T, Problem What, uint64_t Cause,
                                uint64_t Bytes, uint32_t Object,
                                uint64_t Offset, uint64_t Size, uint32_t Other,
                                uint64_t OtherFlags) {
  if (Report *Found = openReport(T, What, {Cause})) {
    locate(*Found, Bytes, {Object, Offset, Size});
    Found->Other = {Other};
    Found->OtherCause = {OtherFlags};
    publish(*Found);
  }
}

CHECK_INLINE void report(const Thread &T, Problem What, const SharedAccess &Own,
                         Mark Other, uint64_t OtherFlags) {
  reportShared(T, What, Own.Cause.Bits, Own.Bytes, Own.Where.Object,
               Own.Where.Offset, Own.Where.Size, Other.Bits, OtherFlags);
}

CHECK_INLINE void remember(Mark (&Latest)[2], Mark Own) {
  if (Latest[0].wave() != Own.wave())
    Latest[1] = Latest[0];
  Latest[0] = Own;
}

/// The three are the other waves whose accesses conflict with this one.
CHECK_INLINE void reportRace(const Thread &T, const Cell &Seen,
                             const SharedAccess &Own, uint32_t Writers,
                             uint32_t Updaters, uint32_t Readers) {
  const uint32_t Wave = T.Index / WaveLanes, Waiters = waitersOf(T);
  if (Waiters >> Wave & 1 || !((Writers | Updaters | Readers) & ~Waiters))
    return;
  const Mark *Latest = Seen.Reads;
  uint64_t Flags = Access::Reads;
  if (Writers & ~Waiters) {
    Latest = Seen.Writes;
    Flags = Access::Writes;
  } else if (Updaters & ~Waiters) {
    Latest = Seen.Updates;
    Flags = Access::Writes | Access::Atomic;
  }
  report(T, Problem::Race, Own, Latest[Latest[0].wave() == Wave], Flags);
}

/// Notes an exchange with another lane, with no __syncwarp in between.
CHECK_INLINE void findExchange(const Thread &T, Cell &Seen,
                               const SharedAccess &Own) {
  const uint32_t Wave = T.Index / WaveLanes;
  const auto Step = static_cast<uint16_t>(T.Step);
  auto IsOtherLane = [&](uint32_t Waves, Mark Other, uint16_t OtherStep) {
    return Waves >> Wave & 1 && Other.wave() == Wave &&
           Other.thread() != T.Index && OtherStep == Step;
  };
  const Mark Read =
      Seen.Reads[0].thread() == T.Index ? Seen.LaneRead : Seen.Reads[0];
  const bool AfterWrite =
      IsOtherLane(Seen.Writers, Seen.Writes[0], Seen.WriteStep);
  const bool AfterRead = IsOtherLane(Seen.Readers, Read, Seen.ReadStep);
  const bool Writes = Own.Cause.has(Access::Writes);
  if ((AfterWrite || (Writes && AfterRead)) && !(waitersOf(T) >> Wave & 1))
    report(T, Problem::ReliesOnLockstep, Own,
           AfterWrite ? Seen.Writes[0] : Read,
           AfterWrite ? Access::Writes : Access::Reads);
  if (!Own.Cause.has(Access::Writes | Access::Atomic))
    Seen.LaneRead = AfterRead ? Read : Mark::of(0, T.Index);
}

/// Returns whether anything had written it.
CHECK_INLINE bool touch(const Thread &T, Cell &Seen, const SharedAccess &Own) {
  if (Seen.Epoch != T.Epoch) {
    Seen.IsWritten &= Seen.Epoch >= T.Block->FirstEpoch;
    Seen.Epoch = T.Epoch;
    Seen.Readers = Seen.Writers = Seen.Updaters = 0;
  }
  const bool WasWritten = Seen.IsWritten;
  const bool Writes = Own.Cause.has(Access::Writes);
  const bool IsAtomic = Own.Cause.has(Access::Atomic);
  Seen.IsWritten |= Writes;
  if (Own.Cause.has(Access::MayRace))
    return WasWritten;

  const uint32_t Wave = 1U << T.Index / WaveLanes;
  const Mark Self = Mark::of(Own.Cause.site(), T.Index);
  const bool Stores = Writes && !IsAtomic;
  const bool Repeats =
      Stores && Seen.Writers && !Seen.Updaters && changesNothing(Own);
  if (!Repeats) {
    const uint32_t Writers =
        !Stores && Seen.Writers & Wave ? 0 : Seen.Writers & ~Wave;
    const uint32_t Updaters = IsAtomic ? 0 : Seen.Updaters & ~Wave;
    const uint32_t Readers = Writes ? Seen.Readers & ~Wave : 0;
    if ((Writers | Updaters | Readers) && T.Home->Kinds & Races)
      reportRace(T, Seen, Own, Writers, Updaters, Readers);
    if (!T.RepeatingWave)
      findExchange(T, Seen, Own);
  }

  if (Stores) {
    Seen.Writers = (Repeats ? Seen.Writers : 0) | Wave;
    Seen.WriteStep = T.Step;
    remember(Seen.Writes, Self);
  } else if (Writes) {
    Seen.Updaters |= Wave;
    remember(Seen.Updates, Self);
  } else if (!IsAtomic) {
    Seen.Readers |= Wave;
    Seen.ReadStep = T.Step;
    remember(Seen.Reads, Self);
  }
  return WasWritten;
}

CHECK_INLINE Cell &wordAt(const Thread &T, uint64_t Address) {
  return T.Block->Words[Address % BlockState::SharedSpan / 4];
}

/// The cell for the Left bytes at Address, or for the first of them.
CHECK_INLINE Cell &findCell(const Thread &T, uint64_t Address, uint64_t Left,
                            uint64_t &Covered) {
  BlockState &Block = *T.Block;
  Cell &Word = wordAt(T, Address);
  Word.IsSplit &= Word.Epoch >= Block.FirstEpoch;
  Covered = !Word.IsSplit && Address % 4 == 0 && Left >= 4 ? 4 : 1;
  if (Covered == 4)
    return Word;
  Cell *Bytes = &Block.Bytes[Address % BlockState::SharedSpan / 4 * 4];
  if (!Word.IsSplit) {
#pragma nounroll
    for (unsigned Byte = 0; Byte != 4; ++Byte)
      Bytes[Byte] = Word;
    Word.IsSplit = true;
    Word.Epoch = T.Epoch;
    Word.Readers = 0;
  }
  return Bytes[Address % 4];
}

CHECK_OUTLINE void trackShared(const Thread &T, uint64_t Cause, uint64_t Bytes,
                               uint32_t Object, uint64_t Offset, uint64_t Size,
                               uint64_t Address, uint64_t Value) {
  const SharedAccess Own = {
      {Cause}, Address, Bytes, Value, {Object, Offset, Size}};
  bool Any = Bytes == 0, All = true;
  for (uint64_t Done = 0, Covered = 0; Done != Bytes; Done += Covered) {
    const bool WasWritten =
        touch(T, findCell(T, Address + Done, Bytes - Done, Covered), Own);
    Any |= WasWritten;
    All &= WasWritten;
  }
  if (!(Own.Cause.has(Access::Whole) ? Any : All) &&
      Own.Cause.has(Access::Reads) &&
      !Own.Cause.has(Access::MayReadUnwrittenShared))
    report(T, Problem::Unwritten, Own, {}, 0);
}

/// As touch, if the access plainly has nothing to report. Else returns false.
CHECK_INLINE bool touchQuietly(const Thread &T, Cell &Word, Access Own) {
  const bool IsSet = Word.IsWritten && Word.Epoch >= T.Block->FirstEpoch;
  if (Word.IsSplit || (Own.has(Access::Reads) && !IsSet))
    return false;
  const bool Writes = Own.has(Access::Writes),
             IsAtomic = Own.has(Access::Atomic);
  if (Word.Epoch != T.Epoch) {
    Word.Epoch = T.Epoch;
    Word.Readers = Word.Writers = Word.Updaters = 0;
  } else if ((Word.Writers | (IsAtomic ? 0 : Word.Updaters) |
              (Writes ? Word.Readers : 0)) &
             ~T.RepeatingWave) {
    return false;
  }
  Word.IsWritten = true;
  const Mark Self = Mark::of(Own.site(), T.Index);
  if (Writes && !IsAtomic) {
    Word.Writers = T.RepeatingWave;
    remember(Word.Writes, Self);
  } else if (Writes) {
    Word.Updaters |= T.RepeatingWave;
    remember(Word.Updates, Self);
  } else if (!IsAtomic) {
    Word.Readers |= T.RepeatingWave;
    remember(Word.Reads, Self);
  }
  return true;
}

/// For an access to whole words, which trackShared repeats if this fails.
CHECK_OUTLINE bool trackQuietly(const Thread &T, uint64_t Cause, uint64_t Bytes,
                                uint64_t Address) {
  if (!T.RepeatingWave)
    return false;
#pragma nounroll
  for (uint64_t Done = 0; Done != Bytes; Done += 4)
    if (!touchQuietly(T, wordAt(T, Address + Done), {Cause}))
      return false;
  return true;
}

CHECK_INLINE bool wasReadByWave(const Thread &T, uint64_t Address) {
  const Cell &Word = wordAt(T, Address);
  return (Word.Epoch == T.Epoch) & ((Word.Readers & T.RepeatingWave) != 0);
}

SUPPORT bool __hipshot_check_shared(const Thread &T, uint64_t Cause,
                                    uint64_t Bytes, uint32_t Object,
                                    uint64_t Offset, uint64_t Size,
                                    uint64_t Address, uint64_t Value) {
  if (!__hipshot_check_object(T, Cause, Bytes, Object, Offset, Size))
    return false;
  const Access Own{Cause};
  const bool IsInWords = Own.alignmentMask() >= 3 && Bytes % 4 == 0;
  // Most accesses read what their wave has read already, and tell nothing new.
  if (IsInWords && !Own.has(Access::Writes) && (Bytes == 4 || Bytes == 8) &&
      wasReadByWave(T, Address) && wasReadByWave(T, Address + Bytes - 4))
    return true;
  if (!IsInWords || Own.has(Access::MayRace) ||
      !trackQuietly(T, Cause, Bytes, Address))
    trackShared(T, Cause, Bytes, Object, Offset, Size, Address, Value);
  return true;
}

/// For a kernel with very many accesses.
COLD_SUPPORT bool __hipshot_check_shared_large(const Thread &T, uint64_t Cause,
                                               uint64_t Bytes, uint32_t Object,
                                               uint64_t Offset, uint64_t Size,
                                               uint64_t Address,
                                               uint64_t Value) {
  return __hipshot_check_shared(T, Cause, Bytes, Object, Offset, Size, Address,
                                Value);
}

} // namespace hipshot::checker
