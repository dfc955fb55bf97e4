#include "device/wave/NarrowLoops.h"

#include "device/CopyBlocks.h"
#include "device/Target.h"
#include "device/wave/Flatten.h"
#include "device/wave/Overlap.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace hipshot;
using namespace hipshot::wave;

/// Whether the threads of a row may differ in Address by their index. A block
/// with such an access is hardly one thread wide.
static bool usesColumn(Value *Address) {
  SmallSetVector<Value *, 16> Parts;
  Parts.insert(Address);
  for (unsigned Next = 0; Next != Parts.size(); ++Next) {
    auto *I = dyn_cast<Instruction>(Parts[Next]);
    if (!I)
      continue;
    if (Role Read = roleOf(*I);
        Read.Kind == Role::ThreadIndex && Read.Axis == 0)
      return true;
    Parts.insert_range(I->operand_values());
  }
  return false;
}

/// Whether L holds a meeting, and nothing else that involves other threads.
static bool onlyMeets(const Loop &L, const Flattener &Functions,
                      const Plan &Wanted) {
  bool Meets = false;
  for (BasicBlock *Block : L.blocks()) {
    for (Instruction &I : *Block) {
      auto *Call = dyn_cast<CallBase>(&I);
      if ((Call && (Functions.traitsOf(*Call) || Call->cannotDuplicate())) ||
          is_contained({Role::BlockBarrier, Role::Maskless, Role::Masked,
                        Role::Rendezvous},
                       roleOf(I).Kind) ||
          is_contained(Wanted.Polls, &I))
        return false;
      Meets |= Wanted.Meetings.contains(&I);
    }
  }
  return Meets;
}

static bool rowsKeepApart(const Loop &L, ArrayRef<Access> Accesses,
                          Overlaps &Pairs) {
  SmallVector<unsigned> Inside;
  for (auto [Number, Each] : enumerate(Accesses)) {
    if (!L.contains(Each.At))
      continue;
    if (!Each.Address || usesColumn(Each.Address))
      return false;
    Inside.push_back(Number);
  }
  return none_of(Inside, [&](unsigned Earlier) {
    return any_of(Inside, [&](unsigned Later) {
      return Pairs.conflict(Earlier, Later, &L);
    });
  });
}

/// The lanes meet on both sides of the copy, in place of the meetings inside.
static void copyLoop(Loop &L, Plan &Wanted) {
  Function &F = *L.getHeader()->getParent();
  BasicBlock *Choice = L.getLoopPreheader(), *Exit = L.getUniqueExitBlock();
  BasicBlock *Preheader = SplitBlockPredecessors(
      L.getHeader(), Choice, ".wide", static_cast<DomTreeUpdater *>(nullptr));

  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *> Blocks = {Preheader};
  append_range(Blocks, L.blocks());
  BasicBlock *Narrow = copyBlocks(Blocks, Copies, ".narrow").front();

  SmallVector<BasicBlock *> Exiting, CopiedExiting;
  L.getExitingBlocks(Exiting);
  for (BasicBlock *Block : Exiting)
    CopiedExiting.push_back(cast<BasicBlock>(Copies[Block]));
  for (PHINode &Phi : Exit->phis()) {
    for (unsigned Each : seq(Phi.getNumIncomingValues())) {
      Value *Result = Phi.getIncomingValue(Each);
      Value *Copy = Copies.lookup(Result);
      Phi.addIncoming(Copy ? Copy : Result,
                      cast<BasicBlock>(Copies[Phi.getIncomingBlock(Each)]));
    }
  }
  for (ArrayRef<BasicBlock *> From : {Exiting, CopiedExiting})
    SplitBlockPredecessors(Exit, From, ".left",
                           static_cast<DomTreeUpdater *>(nullptr));

  Instruction *Entry = Choice->getTerminator();
  IRBuilder<> Builder(Entry);
  Value *Width = findTarget(*F.getParent())->Waves->ReadBlockWidth(Builder);
  Instruction *Branch = Builder.CreateCondBr(
      Builder.CreateICmpEQ(Width, ConstantInt::get(Width->getType(), 1)),
      Narrow, Preheader);
  Wanted.Meetings.remove(Entry);
  Entry->eraseFromParent();
  Wanted.Meetings.insert(Branch);
  Wanted.Meetings.insert(&*Exit->getFirstNonPHIIt());
}

bool wave::copyNarrowLoops(Function &F, const Branches &Flow,
                           const DenseSet<const Value *> &Divergent,
                           ArrayRef<Access> Accesses,
                           const Flattener &Functions, Plan &Wanted) {
  if (Wanted.Meetings.empty() || !Wanted.NoWaiting.empty())
    return false;
  IndexForms Forms(F, Flow, Divergent, /*Width=*/1);
  Overlaps Pairs(Accesses, Forms);
  SmallVector<Loop *> Chosen, Pending(Flow.Loops.getTopLevelLoops().begin(),
                                      Flow.Loops.getTopLevelLoops().end());
  while (!Pending.empty()) {
    Loop *L = Pending.pop_back_val();
    if (L->getUniqueExitBlock() && L->hasDedicatedExits() &&
        L->isLCSSAForm(Flow.Dominators) && onlyMeets(*L, Functions, Wanted) &&
        rowsKeepApart(*L, Accesses, Pairs))
      Chosen.push_back(L);
    else
      append_range(Pending, L->getSubLoops());
  }
  for (Loop *L : Chosen)
    copyLoop(*L, Wanted);
  return !Chosen.empty();
}
