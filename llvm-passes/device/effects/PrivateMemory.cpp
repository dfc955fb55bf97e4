#include "device/effects/PrivateMemory.h"

#include "abi/KernelDescriptor.h"

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace hipshot;

/// Zero for an object that is too large to follow, or of no fixed size.
static int64_t trackedSize(const Value &Object, const DataLayout &DL) {
  uint64_t Size = 0;
  if (const auto *Alloca = dyn_cast<AllocaInst>(&Object))
    Size = Alloca->getAllocationSize(DL).value_or(TypeSize::getZero());
  else
    Size = DL.getTypeAllocSize(
        cast<Argument>(Object).getPointeeInMemoryValueType());
  return Size <= MaxBlockSize ? Size : 0;
}

void PrivateMemory::forEachCell(const Origins &Address, int64_t Size,
                                function_ref<void(Origins &, bool)> Visit) {
  for (const auto &[Object, Range] : Address.Private) {
    int64_t ObjectSize = trackedSize(*Object, DL);
    if (ObjectSize == 0) {
      Origins Untracked = Origins::unknown();
      Visit(Untracked, false);
      continue;
    }
    std::vector<Origins> &Cells = Objects[Object];
    Cells.resize(divideCeil(ObjectSize, CellSize));

    int64_t Stride = Range.isExact() ? CellSize : Range.Stride;
    bool Exactly =
        Size == CellSize && Range.Min % CellSize == 0 && Stride % CellSize == 0;
    int64_t Start = Range.Min;
    if (Start < 0)
      Start += divideCeil(-Start, Stride) * Stride;
    int64_t Cell = 0;
    for (; Start <= Range.Max && Start < ObjectSize; Start += Stride) {
      int64_t End = std::min(Start + Size, ObjectSize);
      for (Cell = std::max(Cell, Start / CellSize); Cell * CellSize < End;
           ++Cell)
        Visit(Cells[Cell], Exactly);
    }
  }
}

Origins PrivateMemory::load(const Origins &Address) {
  Origins Loaded;
  Loaded.Unknown = Address.mayBeGlobal() || Address.Shared || Address.Constant;
  forEachCell(Address, CellSize, [&](Origins &Cell, bool Exactly) {
    Loaded.add(Cell);
    Loaded.Unknown |= !Exactly;
  });
  return Loaded;
}

void PrivateMemory::storePointer(const Origins &Address,
                                 const Origins &Stored) {
  forEachCell(Address, CellSize, [&](Origins &Cell, bool Exactly) {
    Grew |= Cell.widen(Exactly ? Stored : Origins::unknown());
  });
}

void PrivateMemory::storeBytes(const Origins &Address, int64_t Size) {
  forEachCell(Address, Size, [&](Origins &Cell, bool) {
    Grew |= !std::exchange(Cell.Unknown, true);
  });
}

void PrivateMemory::copy(Origins Target, Origins Source, int64_t Size) {
  if (Target.Private.empty())
    return;
  for (; Size >= CellSize && Size <= MaxBlockSize; Size -= CellSize) {
    storePointer(Target, load(Source));
    Target.shift(Offsets::exactly(CellSize));
    Source.shift(Offsets::exactly(CellSize));
  }
  if (Size != 0)
    storeBytes(Target, Size);
}
