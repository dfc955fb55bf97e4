// What kernels built with -fhipshot-check share with the runtime. They run only
// on a device that reaches all of the process's memory, so both sides follow
// plain pointers. Device code includes this header too.
#pragma once

#include <stdint.h>

namespace hipshot::checker {

inline constexpr uint64_t ChecksVersion = 1;
/// A checked module's one ModuleHeader, in its segment.
inline constexpr char ChecksSymbol[] = "__hipshot_checks";

/// What a compile may ask for.
enum Kind : uint32_t {
  Memory = 1,
  Uninitialised = 2,
  Races = 4,
  Barriers = 8,
  Restrict = 16,
  Lockstep = 32,
};

enum class Problem : uint32_t {
  OutOfBounds,
  UseAfterFree,
  NoAllocation,
  Misaligned,
  BadFree,
  Unwritten,
  Race,
  PartialBarrier,
  BrokenRestrict,
  // These two are notes.
  ReliesOnLockstep,
  ReturnedEarly,
};

constexpr bool isError(Problem What) {
  return What < Problem::ReliesOnLockstep;
}

inline constexpr unsigned WaveLanes = 32, MostThreads = 1024;

/// All that the compiler knows of one access, in a word that folds away.
struct Access {
  static constexpr unsigned SiteBits = 22, AlignmentShift = 32,
                            ParameterShift = 40;
  enum Flag : uint64_t {
    Reads = 1 << SiteBits,
    Writes = Reads << 1,
    Atomic = Reads << 2,
    /// It may read device memory, or shared memory, that nothing wrote.
    MayReadUnwritten = Reads << 3,
    MayReadUnwrittenShared = Reads << 4,
    /// It copies an object, which may have padding or unused fields.
    Whole = Reads << 5,
    MayRace = Reads << 6,
    /// The check is given the stored bytes, to be repeated, or their address.
    GivesValue = Reads << 7,
    GivesSource = Reads << 8,
    /// A barrier that a thread can pass by, and then go on working.
    Skippable = Reads << 9,
  };

  uint64_t Bits;

  constexpr uint32_t site() const { return Bits & ((1 << SiteBits) - 1); }
  constexpr bool has(uint64_t Flags) const { return Bits & Flags; }
  /// The low bits that its address must not have.
  constexpr uint64_t alignmentMask() const {
    return Bits >> AlignmentShift & 0xFF;
  }
  /// From 1, among the kernel's pointers, or 0 if it derives from none.
  constexpr uint32_t parameter() const { return Bits >> ParameterShift; }
};

/// Who made an earlier access of a block's.
struct Mark {
  uint32_t Bits;

  static constexpr Mark of(uint32_t Site, uint32_t Thread) {
    return {Site * MostThreads + Thread};
  }
  constexpr uint32_t site() const { return Bits / MostThreads; }
  constexpr uint32_t thread() const { return Bits % MostThreads; }
  constexpr uint32_t wave() const { return thread() / WaveLanes; }
};

/// One allocation or variable in global memory.
struct Region {
  enum Form : uint32_t {
    Plain,
    /// A pointer may run on into an adjoining region, as among mappings.
    Adjoining,
    /// Kernels allocate from it. See HeapBlock.
    Heap
  };
  /// The least length of Written.
  static constexpr unsigned WidestAccess = 16;

  uint64_t Base;
  /// Size, or 0 to send every access down the slow path.
  uint64_t Usable;
  /// Written[Offset & WrittenMask] is 0xFF for a byte that has been written,
  /// and else 0. The mask is all ones, or 0 once every byte counts as written.
  uint8_t *Written;
  uint64_t WrittenMask;
  uint64_t Size;
  /// The one before it in memory.
  Region *Below;
  Form Shape;
  uint32_t IsFreed;
  /// For the heap: by granule, the granule at which its block begins, and
  /// what is known of that block.
  uint32_t *BlockStarts;
  struct HeapBlock *Blocks;
};

struct HeapBlock {
  static constexpr unsigned Granule = 16;

  uint64_t Size;
  /// The modules that the two sites are in. The second is null until it is
  /// freed.
  struct ModuleHeader *Allocator, *Freer;
  uint32_t AllocatedAt, FreedAt;
};

/// What a block's threads have done to a word, or a byte, of shared memory.
struct Cell {
  /// The stretch between barriers that the masks and marks describe.
  uint64_t Epoch;
  /// Of waves. There are several Writers only if they stored the same value.
  uint32_t Readers, Writers, Updaters;
  /// The latest, and the latest by another wave than that.
  Mark Reads[2], Writes[2], Updates[2];
  /// The latest read by another lane of the wave of Reads[0].
  Mark LaneRead;
  /// How many __syncwarp calls came before the latest read and write.
  uint16_t ReadStep, WriteStep;
  bool IsWritten;
  /// Each of this word's bytes has its own cell.
  bool IsSplit;
};

/// Lent to one running block at a time. Epochs only grow, so nothing in it
/// needs clearing.
struct BlockState {
  /// More than a block's shared memory, whose addresses are taken modulo this.
  static constexpr uint64_t SharedSpan = 256 << 10;

  struct Arrival {
    uint64_t Epoch;
    uint32_t Count;
    Access Barrier;
    uint32_t FirstThread;
    bool WasJudged;
  };

  uint32_t IsTaken;
  bool HasDiverged;
  uint64_t FirstEpoch, LastEpoch;
  /// The waves that have waited on a flag or a lock in that epoch.
  uint64_t WaitersEpoch;
  uint32_t Waiters;
  /// By the parity of the epoch.
  Arrival Arrivals[2];
  /// By thread: the epoch at whose end it last came to a barrier, and how often
  /// it has left code that may hold one.
  uint64_t ArrivedIn[MostThreads], Joins[MostThreads];
  Cell Words[SharedSpan / 4], Bytes[SharedSpan];
};

/// The pointers of one launch that lie in one allocation.
struct Overlap {
  static constexpr unsigned MostPointers = 7, WrittenBit = 0x80;

  uint64_t Base, Size;
  /// For each byte, a bit for each pointer that reached it, and WrittenBit.
  uint8_t *Users;
  uint32_t Count, RestrictedBits;
  /// As Access::parameter.
  uint32_t Parameters[MostPointers];
  Overlap *Next;
};

/// A launch passes these in its global offset, which no index includes. PoCL
/// takes each axis of that to be small.
struct LaunchWords {
  static constexpr unsigned LowBits = 15, HighBits = 4, MostTickets = 2048;

  uint64_t X, Y;

  /// Ticket is an index into State::Overlaps, or 0.
  static constexpr LaunchWords of(uint64_t SharedBytes, uint64_t Ticket) {
    return {SharedBytes % (1 << LowBits),
            SharedBytes >> LowBits | Ticket << HighBits};
  }
  constexpr uint64_t sharedBytes() const {
    return X | Y % (1 << HighBits) << LowBits;
  }
  constexpr uint64_t ticket() const { return Y >> HighBits; }
};

struct Report {
  /// Written last: one more than its position in the ring.
  uint64_t Stamp;
  struct ModuleHeader *Home;
  Problem What;
  uint32_t Kernel;
  Access Cause;
  uint32_t Block[3], BlockWidth, BlockHeight, Thread;
  uint64_t Address, Bytes;

  /// What was accessed: one of the module's objects, counted from 1, or else a
  /// region, or neither.
  uint32_t Object;
  Region *Within;
  HeapBlock OnHeap;
  /// Of the access in it, and its size.
  int64_t Offset;
  uint64_t Size;

  /// The other party to a race or a barrier, and its Access flags.
  Mark Other;
  Access OtherCause;
};

/// One for the process.
struct State {
  static constexpr unsigned PageBits = 12, TableBits = 18, AddressBits = 47;
  static constexpr unsigned MostReports = 1024;

  /// Holds nothing, and stands for no region.
  Region Nowhere;
  /// Since the last wait: bit N is set if there was an error of Problem N.
  uint32_t Errors;
  /// An unchecked kernel may have allocated, so the heap's blocks are not
  /// known.
  uint32_t HeapIsShared;
  /// A block takes the first of these that is free.
  BlockState *Blocks;
  uint64_t BlockCount;
  Overlap *Overlaps[LaunchWords::MostTickets];

  /// Kernels reserve reports at Head, and the host reads them at Tail.
  uint64_t Head, Tail;
  Report Reports[MostReports];

  /// For each page, the last region that begins in or before it, if that one
  /// reaches it. A region's end counts as part of it.
  Region **Tables[uint64_t{1} << (AddressBits - TableBits - PageBits)];

  /// The region that Address lies in or ends, or else Nowhere.
  constexpr Region *find(uint64_t Address) {
    const uint64_t Page = Address >> PageBits;
    Region **Table =
        Address >> AddressBits ? nullptr : Tables[Page >> TableBits];
    Region *Found = Table ? Table[Page % (1 << TableBits)] : nullptr;
    while (Found && Found->Base > Address)
      Found = Found->Below;
    return Found && Address - Found->Base <= Found->Size ? Found : &Nowhere;
  }
};

/// Every field is one word, since the compiler writes it as an array.
struct ModuleHeader {
  uint64_t Version;
  uint64_t Kinds;
  /// The encoded SiteTable.
  const char *Sites;
  uint64_t SitesSize;
  /// The addresses of the table's first objects, which are its variables.
  const uint64_t *Variables;
  uint64_t VariableCount;
  /// By site, a bit for each Problem that it has reported.
  uint32_t *Reported;
  /// The runtime sets this.
  State *Process;
};

/// A function's private and shared objects that a pointer in memory may reach.
struct ObjectList {
  struct Entry {
    uint64_t Base, Size;
    /// As Report::Object.
    uint64_t Object;
    uint64_t IsShared;
  };

  const ObjectList *Callers;
  /// That many entries follow.
  uint64_t Count;
};

/// In each thread's private memory.
struct Thread {
  ModuleHeader *Home;
  /// Null if the kernel needs none.
  BlockState *Block;
  const ObjectList *Objects;
  const Overlap *Overlaps;
  uint64_t Epoch;
  /// Its wave's bit, or 0 if a wave's repeated reads must be seen too.
  uint32_t RepeatingWave;
  uint32_t Step;
  uint32_t Kernel, Index, Group[3], Width, Height, Count;
};

} // namespace hipshot::checker
