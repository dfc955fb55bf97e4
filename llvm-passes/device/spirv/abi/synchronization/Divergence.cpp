// LLVM's own uniformity analysis speaks of values among the threads that are
// active. A barrier needs more: that every thread of the block is active.
#include "device/spirv/abi/synchronization/Divergence.h"
#include "device/spirv/abi/support/SupportLibrary.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace hipshot::spirv {

bool isUniformCall(const CallInst &Call) {
  StringRef Name = calledPrimitive(Call);
  auto Mentions = [&](std::initializer_list<StringRef> Words) {
    return any_of(Words, [&](StringRef Word) { return Name.contains(Word); });
  };
  if (Name.starts_with("llvm.spv.") ||
      Mentions({"local_id", "global_id", "linear_id", "sub_group", "Invocation",
                "Subgroup"}))
    return false;
  return Name == "__hipshot_barrier_count" ||
         (Call.doesNotAccessMemory() && !Name.starts_with("__hipshot_"));
}

/// Whether I may differ between threads although its operands do not. A plain
/// load cannot: that would be a data race.
static bool isSource(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return !isUniformCall(*Call);
  return isa<AllocaInst>(I) || I.isAtomic() || I.isVolatile();
}

Divergence::Divergence(Function &Kernel) : PostDominators(Kernel) {
  for (Instruction &I : instructions(Kernel))
    if (isSource(I))
      mark(I);
  while (!Pending.empty()) {
    Instruction *I = Pending.pop_back_val();
    for (User *U : I->users())
      if (calledPrimitive(*cast<Instruction>(U)) != "__hipshot_barrier_count")
        mark(*cast<Instruction>(U));
    // The region of a branch in a partial block lies within one already marked.
    if (I->isTerminator() && I->getNumSuccessors() > 1 &&
        !isPartial(*I->getParent()))
      markRegion(*I->getParent());
  }
}

void Divergence::mark(Instruction &I) {
  if (Values.insert(&I).second)
    Pending.push_back(&I);
}

void Divergence::markRegion(BasicBlock &Block) {
  for (BasicBlock *Member : regionOf(Block))
    if (Partial.insert(Member).second)
      for (Instruction &I : *Member)
        mark(I);
  // Threads arrive by different edges, unless those all carry one value.
  if (BasicBlock *Join = joinOf(Block))
    for (PHINode &Phi : Join->phis())
      if (!hasOneValueFromPartialBlocks(Phi, Block))
        mark(Phi);
}

bool Divergence::hasOneValueFromPartialBlocks(PHINode &Phi,
                                              BasicBlock &Branch) const {
  SmallPtrSet<Value *, 2> Incoming;
  for (auto [From, V] : zip(Phi.blocks(), Phi.incoming_values()))
    if (From == &Branch || isPartial(*From))
      Incoming.insert(V);
  return Incoming.size() == 1;
}

BasicBlock *Divergence::joinOf(BasicBlock &Block) const {
  return PostDominators.getNode(&Block)->getIDom()->getBlock();
}

SmallVector<BasicBlock *> Divergence::regionOf(BasicBlock &Block) const {
  BasicBlock *Join = joinOf(Block);
  SetVector<BasicBlock *, SmallVector<BasicBlock *>> Region;
  auto AddSuccessors = [&](BasicBlock *From) {
    for (BasicBlock *To : successors(From))
      if (To != Join)
        Region.insert(To);
  };
  AddSuccessors(&Block);
  for (size_t I = 0; I != Region.size(); ++I)
    AddSuccessors(Region[I]);
  return Region.takeVector();
}

} // namespace hipshot::spirv
