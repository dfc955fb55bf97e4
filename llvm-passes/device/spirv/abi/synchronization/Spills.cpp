#include "device/spirv/abi/synchronization/Spills.h"

#include "llvm/ADT/SCCIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/Local.h"

#include <map>

using namespace llvm;

namespace hipshot::spirv {

void dropLifetimes(Function &Kernel) {
  for (Instruction &I : make_early_inc_range(instructions(Kernel)))
    if (I.isLifetimeStartOrEnd())
      I.eraseFromParent();
}

BasicBlock *separateVariables(Function &Kernel) {
  BasicBlock *Start = &Kernel.getEntryBlock();
  auto *Entry = BasicBlock::Create(Kernel.getContext(), "", &Kernel, Start);
  for (Instruction &I : make_early_inc_range(*Start))
    if (auto *Local = dyn_cast<AllocaInst>(&I);
        Local && isa<Constant>(Local->getArraySize()))
      Local->moveBefore(*Entry, Entry->end());
  return Entry;
}

static SmallVector<Instruction *> findBrokenValues(Function &Kernel) {
  DominatorTree Dominators(Kernel);
  SmallVector<Instruction *> Broken;
  for (Instruction &I : instructions(Kernel))
    if (any_of(I.uses(), [&](Use &U) { return !Dominators.dominates(&I, U); }))
      Broken.push_back(&I);
  return Broken;
}

void repairDominance(Function &Kernel, size_t MostInRegisters) {
  SmallVector<Instruction *> Broken = findBrokenValues(Kernel);
  for (Instruction *I : Broken)
    DemoteRegToStack(*I, /*VolatileLoads=*/Broken.size() > MostInRegisters);
}

Spills::Spills(Function &Kernel) : Kernel(Kernel) {
  unsigned Position = UINT_MAX;
  for (auto Cycle = scc_begin(&Kernel); !Cycle.isAtEnd(); ++Cycle, --Position)
    for (BasicBlock *Block : *Cycle)
      Positions[Block] = Position;
}

void Spills::repairDominance() {
  auto PositionOf = [&](Value *V) {
    return Positions.lookup(cast<Instruction>(V)->getParent());
  };
  SmallVector<Instruction *> Broken = findBrokenValues(Kernel);
  llvm::sort(Broken, [&](Instruction *Left, Instruction *Right) {
    return PositionOf(Left) < PositionOf(Right);
  });
  // The slots of each type, by the last position at which each is in use.
  DenseMap<Type *, std::multimap<unsigned, AllocaInst *>> Slots;
  for (Instruction *I : Broken) {
    unsigned Last = *max_element(map_range(I->users(), PositionOf));
    AllocaInst *Slot = DemoteRegToStack(*I, /*VolatileLoads=*/true);
    auto &OfType = Slots[I->getType()];
    if (!OfType.empty() && OfType.begin()->first < PositionOf(I)) {
      AllocaInst *Free = OfType.extract(OfType.begin()).mapped();
      Slot->replaceAllUsesWith(Free);
      std::exchange(Slot, Free)->eraseFromParent();
    }
    OfType.emplace(Last, Slot);
  }
}

} // namespace hipshot::spirv
