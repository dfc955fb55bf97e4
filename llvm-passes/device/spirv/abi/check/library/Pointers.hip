// Accesses through a pointer whose object the compiler does not know. Such an
// access belongs to the object that its root lies in: the argument, or the
// loaded pointer, from which its address was computed.
#pragma once

#include "Shared.hip"

namespace hipshot::checker {

SUPPORT void __hipshot_check_push(Thread &T, ObjectList *List, uint64_t Count) {
  *List = {T.Objects, Count};
  T.Objects = List;
}

SUPPORT void __hipshot_check_pop(Thread &T) { T.Objects = T.Objects->Callers; }

SUPPORT Region *__hipshot_check_find(const Thread &T, uint64_t Root) {
  State &Process = *T.Home->Process;
  // In a launch whose pointers may overlap, every access must be seen.
  return T.Overlaps ? &Process.Nowhere : Process.find(Root);
}

CHECK_INLINE bool holds(const Region &Within, uint64_t Address,
                        uint64_t Bytes) {
  return !Within.IsFreed && fits(Address - Within.Base, Bytes, Within.Size);
}

/// Null unless Address is in a block of the heap's, or in its last granule.
CHECK_INLINE HeapBlock *findHeapBlock(const Region &Heap, uint64_t Address,
                                      uint64_t &Base) {
  const uint64_t Offset = Address - Heap.Base;
  const uint64_t Start =
      Offset < Heap.Size ? Heap.BlockStarts[Offset / HeapBlock::Granule] : 0;
  Base = Heap.Base + Start * HeapBlock::Granule;
  return Start ? &Heap.Blocks[Start] : nullptr;
}

/// Within is Nowhere if the access is in no region. Root finds a heap block.
CHECK_OUTLINE bool refuse(const Thread &T, Problem What, uint64_t Cause,
                          uint64_t Bytes, Region *Within, uint64_t Root,
                          uint64_t Address, uint32_t OtherParameter = 0) {
  Report *Found = openReport(T, What, {Cause});
  if (!Found)
    return false;
  uint64_t Base = Within->Base, Size = Within->Size;
  if (uint64_t Start = 0; Within->Shape == Region::Heap)
    if (const HeapBlock *Block = findHeapBlock(*Within, Root, Start)) {
      Found->OnHeap = *Block;
      Base = Start;
      Size = Block->Size;
    }
  locate(*Found, Bytes, {0, Address - Base, Size});
  Found->Address = Address;
  Found->Within = Within;
  Found->OtherCause = {uint64_t{OtherParameter} << Access::ParameterShift};
  publish(*Found);
  return false;
}

/// Prefers the object that Root is in. One that it is at the start of may be
/// the neighbour of the one that it ends.
CHECK_INLINE const ObjectList::Entry *findObject(const Thread &T, uint64_t Root,
                                                 uint64_t Address) {
  const ObjectList::Entry *OfRoot = nullptr, *Ended = nullptr,
                          *OfAddress = nullptr;
  for (const ObjectList *List = T.Objects; List; List = List->Callers) {
    const auto *Each = reinterpret_cast<const ObjectList::Entry *>(List + 1);
    for (uint64_t Left = List->Count; Left != 0; --Left, ++Each) {
      const bool HasRoot = Root - Each->Base < Each->Size;
      const bool HasAddress = Address - Each->Base < Each->Size;
      const bool EndsAtRoot = Root - Each->Base == Each->Size;
      if (HasAddress && (HasRoot || EndsAtRoot))
        return Each;
      OfRoot = HasRoot ? Each : OfRoot;
      Ended = EndsAtRoot ? Each : Ended;
      OfAddress = HasAddress ? Each : OfAddress;
    }
  }
  return OfRoot ? OfRoot : OfAddress ? OfAddress : Ended;
}

/// Whether the access, which leaves the region of its root, may be another's.
CHECK_INLINE bool mayLeave(const Region &OfRoot, uint64_t Root,
                           const Region &Other) {
  return OfRoot.IsFreed || Root == Other.Base + Other.Size ||
         (OfRoot.Shape == Region::Adjoining && Other.Shape == OfRoot.Shape);
}

CHECK_OUTLINE void trackPointers(const Thread &T, uint64_t Cause,
                                 uint64_t Bytes, Region *Within,
                                 uint64_t Address) {
  const Access Own{Cause};
  const Overlap *Shared = T.Overlaps;
  while (Shared && !fits(Address - Shared->Base, Bytes, Shared->Size))
    Shared = Shared->Next;
  uint32_t Bit = 0;
  for (uint32_t Slot = 0; Shared && Slot != Shared->Count; ++Slot)
    Bit |= uint32_t{Shared->Parameters[Slot] == Own.parameter()} << Slot;
  if (!Bit)
    return;
  const uint32_t Added =
      Bit | (Own.has(Access::Writes) ? Overlap::WrittenBit : 0);
  const uint32_t Forbidden =
      (Bit & Shared->RestrictedBits ? Overlap::WrittenBit - 1
                                    : Shared->RestrictedBits) &
      ~Bit;
  uint8_t *Users = Shared->Users + (Address - Shared->Base);
  uint32_t Others = 0;
  for (uint64_t Byte = 0; Byte != Bytes; ++Byte) {
    const uint32_t Before = Users[Byte];
    if ((Before & Added) == Added)
      continue;
    Users[Byte] = Before | Added;
    Others |= (Before | Added) & Overlap::WrittenBit ? Before & Forbidden : 0;
  }
  if (Others)
    refuse(T, Problem::BrokenRestrict, Cause, Bytes, Within, Address, Address,
           Shared->Parameters[__builtin_ctz(Others)]);
}

/// Memory begins as zeros. Other contents come from code that is not checked.
CHECK_INLINE bool readsUnwritten(Access Own, const uint8_t *Written,
                                 uint64_t Address, uint64_t Bytes) {
  const auto *Contents = reinterpret_cast<const volatile uint8_t *>(Address);
  uint64_t Unwritten = 0;
  for (uint64_t Byte = 0; Byte != Bytes; ++Byte)
    if (!Written[Byte]) {
      if (Contents[Byte])
        return false;
      ++Unwritten;
    }
  return Own.has(Access::Whole) ? Unwritten == Bytes : Unwritten != 0;
}

CHECK_OUTLINE bool checkPointer(const Thread &T, uint64_t Cause, uint64_t Bytes,
                                uint64_t Root, uint64_t Address,
                                uint64_t Value) {
  if (Bytes == 0)
    return true;
  const Access Own{Cause};
  State &Process = *T.Home->Process;
  if (const ObjectList::Entry *Found = findObject(T, Root, Address)) {
    const uint64_t Offset = Address - Found->Base;
    if (!__hipshot_check_object(T, Cause, Bytes, Found->Object, Offset,
                                Found->Size))
      return false;
    if (Found->IsShared && T.Block)
      trackShared(T, Cause, Bytes, Found->Object, Offset, Found->Size, Address,
                  Value);
    return true;
  }

  Region *Within = Process.find(Root);
  bool IsInside = holds(*Within, Address, Bytes);
  if (!IsInside) {
    Region *First = Process.find(Address);
    const Region *Last = First->Shape == Region::Adjoining
                             ? Process.find(Address + Bytes - 1)
                             : First;
    const bool IsLost = Within == &Process.Nowhere;
    IsInside = holds(*First, Address, 1) &&
               holds(*Last, Address + Bytes - 1, 1) &&
               (IsLost || mayLeave(*Within, Root, *First));
    if (IsInside || IsLost)
      Within = First;
  }
  bool IsFreed = Within->IsFreed;
  if (uint64_t Base = 0; Within->Shape == Region::Heap && !Process.HeapIsShared)
    if (const HeapBlock *Block = findHeapBlock(*Within, Root, Base)) {
      IsFreed = Block->Freer;
      IsInside = !IsFreed && fits(Address - Base, Bytes, Block->Size);
    }

  Problem What = Problem::Misaligned;
  if (!IsInside)
    What = Within == &Process.Nowhere ? Problem::NoAllocation
           : IsFreed                  ? Problem::UseAfterFree
                                      : Problem::OutOfBounds;
  if (!IsInside || Address & Own.alignmentMask())
    return refuse(T, What, Cause, Bytes, Within, Root, Address);

  if (T.Overlaps)
    trackPointers(T, Cause, Bytes, Within, Address);
  if (!Within->WrittenMask)
    return true;
  uint8_t *Written = Within->Written + (Address - Within->Base);
  if (Own.has(Access::Reads) && !Own.has(Access::MayReadUnwritten) &&
      readsUnwritten(Own, Written, Address, Bytes))
    refuse(T, Problem::Unwritten, Cause, Bytes, Within, Root, Address);
  if (Own.has(Access::Writes))
    for (uint64_t Byte = 0; Byte != Bytes; ++Byte)
      Written[Byte] = 0xFF;
  return true;
}

/// Pieces of up to 8 bytes.
template <class Piece, unsigned Count = 1>
CHECK_INLINE bool isWritten(const uint8_t *Written) {
  const auto *Pieces = reinterpret_cast<const Piece *>(Written);
  return (Pieces[0] & Pieces[Count - 1]) == static_cast<Piece>(-1);
}

template <class Piece, unsigned Count = 1>
CHECK_INLINE void markWritten(uint8_t *Written) {
  auto *Pieces = reinterpret_cast<Piece *>(Written);
  Pieces[0] = Pieces[Count - 1] = static_cast<Piece>(-1);
}

/// Bytes is a constant, so this folds to a few instructions.
template <class Piece, unsigned Count = 1>
CHECK_INLINE bool isPlainlyRight(const Region &Within, Access Own,
                                 uint64_t Address) {
  const uint64_t Offset = Address - Within.Base;
  if (!fits(Offset, sizeof(Piece) * Count, Within.Usable) ||
      (Address & Own.alignmentMask()) != 0)
    return false;
  if (!Own.has(Access::Writes) && Own.has(Access::MayReadUnwritten))
    return true;
  uint8_t *Written = Within.Written + (Offset & Within.WrittenMask);
  if (isWritten<Piece, Count>(Written))
    return true;
  if (Own.has(Access::Reads))
    return false;
  markWritten<Piece, Count>(Written);
  return true;
}

/// For an access of any size, and for a kernel with very many.
COLD_SUPPORT bool __hipshot_check_pointer(const Thread &T, uint64_t Cause,
                                          uint64_t Bytes, const Region &Within,
                                          uint64_t Root, uint64_t Address,
                                          uint64_t Value) {
  const Access Own{Cause};
  if (Bytes == 4 && Own.alignmentMask() >= 3
          ? isPlainlyRight<uint32_t>(Within, Own, Address)
      : Bytes == 8 && Own.alignmentMask() >= 7
          ? isPlainlyRight<uint64_t>(Within, Own, Address)
          : !Within.WrittenMask && !(Address & Own.alignmentMask()) &&
                fits(Address - Within.Base, Bytes, Within.Usable))
    return true;
  return checkPointer(T, Cause, Bytes, Root, Address, Value);
}

#define CHECK_SIZED(Bytes, ...)                                                \
  SUPPORT bool __hipshot_check_pointer##Bytes(                                 \
      const Thread &T, uint64_t Cause, uint64_t, const Region &Within,         \
      uint64_t Root, uint64_t Address, uint64_t Value) {                       \
    return isPlainlyRight<__VA_ARGS__>(Within, {Cause}, Address) ||            \
           checkPointer(T, Cause, Bytes, Root, Address, Value);                \
  }
CHECK_SIZED(1, uint8_t)
CHECK_SIZED(2, uint16_t)
CHECK_SIZED(4, uint32_t)
CHECK_SIZED(8, uint64_t)
CHECK_SIZED(16, uint64_t, 2)
#undef CHECK_SIZED

COLD_SUPPORT void __hipshot_check_allocated(const Thread &T, uint64_t Cause,
                                            uint64_t Address, uint64_t Size) {
  const Region &Heap = *T.Home->Process->find(Address);
  if (Heap.Shape != Region::Heap)
    return;
  const uint64_t Offset = Address - Heap.Base;
  const uint64_t Start = Offset / HeapBlock::Granule;
  Heap.Blocks[Start] = {Size, T.Home, nullptr, Access{Cause}.site(), 0};
  // A header follows the block, so its end is in no other's granule.
  for (uint64_t Each = Start; Each <= (Offset + Size) / HeapBlock::Granule;
       ++Each)
    Heap.BlockStarts[Each] = Start;
  // What an earlier block left would pass for the writes of unchecked code.
  for (uint64_t Byte = 0; Heap.WrittenMask && Byte != Size; ++Byte)
    Heap.Written[Offset + Byte] = reinterpret_cast<uint8_t *>(Address)[Byte] =
        0;
}

COLD_SUPPORT bool __hipshot_check_free(const Thread &T, uint64_t Cause,
                                       uint64_t Address) {
  State &Process = *T.Home->Process;
  Region &Within = *Process.find(Address);
  const bool IsOnHeap = Within.Shape == Region::Heap;
  if (Address == 0 || (IsOnHeap && Process.HeapIsShared))
    return true;
  uint64_t Base = 0;
  HeapBlock *Block = IsOnHeap ? findHeapBlock(Within, Address, Base) : nullptr;
  if (!Block || Base != Address || Block->Freer)
    return refuse(T, Problem::BadFree, Cause, 0, &Within, Address, Address);
  Block->Freer = T.Home;
  Block->FreedAt = Access{Cause}.site();
  return true;
}

} // namespace hipshot::checker
