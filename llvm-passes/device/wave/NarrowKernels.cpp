#include "device/wave/NarrowKernels.h"

#include "device/CopyBlocks.h"
#include "device/Target.h"
#include "device/wave/Exchanges.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/Debug.h"

#include <set>

using namespace llvm;
using namespace hipshot;
using namespace hipshot::wave;

#define DEBUG_TYPE "hipshot-lockstep"

static constexpr unsigned MaxInstructions = 5000, MaxGuesses = 3;
static constexpr int64_t MinWidth = 4, MaxWidth = 512;

static bool mayCopy(Function &F) {
  return F.hasKernelCallingConv() &&
         F.getInstructionCount() <= MaxInstructions &&
         none_of(F, std::mem_fn(&BasicBlock::hasAddressTaken)) &&
         none_of(instructions(F), [](Instruction &I) {
           auto *Call = dyn_cast<CallBase>(&I);
           // Assembly may define a label.
           return Call && (Call->cannotDuplicate() || Call->isInlineAsm());
         });
}

/// How many columns each address has before a row or a turn of a loop moves it
/// on, less any padding. None if the block has only one row.
static std::set<int64_t> guessWidths(IndexForms &Forms,
                                     ArrayRef<Access> Accesses) {
  std::set<int64_t> Widths;
  if (Forms.Thread.Terms == Forms.Indices[0].Terms)
    return Widths;
  for (const Access &Each : Accesses) {
    if (!Each.Address)
      continue;
    Polynomial Offset =
        Forms.describe(Each.Address, Each.At->getParent()).Offset;
    int64_t Column = (Offset / Forms.Indices[0]).constantPart();
    if (Column <= 0)
      continue;
    int64_t Least = MaxWidth + 1;
    for (const auto &[Product, Coefficient] : Offset.Terms)
      if (Product.size() == 1 && Forms.atom(Product.front()).Counts &&
          Coefficient / Column >= MinWidth)
        Least = std::min(Least, Coefficient / Column);
    if (Least <= MaxWidth)
      Widths.insert(int64_t(bit_floor(uint64_t(Least))));
  }
  return Widths;
}

/// Adds a body that runs if the block is Width wide, and its plan.
static void copyBody(Function &F, int64_t Width, const Plan &Narrow,
                     Plan &Wanted) {
  BasicBlock &Entry = F.getEntryBlock();
  for (Instruction &I : make_early_inc_range(Entry))
    if (auto *Slot = dyn_cast<AllocaInst>(&I);
        Slot && Slot->isStaticAlloca() && Slot != &Entry.front())
      Slot->moveBefore(Entry.begin());
  BasicBlock *Wide =
      Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca(), "wide");

  ValueToValueMapTy Copies;
  copyBlocks(to_vector(make_pointer_range(drop_begin(F))), Copies, ".narrow");

  Entry.getTerminator()->eraseFromParent();
  IRBuilder<> Builder(&Entry);
  Value *Actual = findTarget(*F.getParent())->Waves->ReadBlockWidth(Builder);
  Builder.CreateCondBr(
      Builder.CreateICmpEQ(Actual, ConstantInt::get(Actual->getType(), Width)),
      cast<BasicBlock>(Copies[Wide]), Wide);

  for (Instruction *I : Narrow.Meetings)
    Wanted.Meetings.insert(cast<Instruction>(Copies[I]));
  for (Instruction *I : Narrow.Polls)
    Wanted.Polls.push_back(cast<Instruction>(Copies[I]));
  for (const Instruction *I : Narrow.NoWaiting)
    if (Value *Copy = Copies.lookup(I))
      Wanted.NoWaiting.insert(cast<Instruction>(Copy));
}

bool wave::copyNarrowKernel(Function &F, const Branches &Flow,
                            const DenseSet<const Value *> &Divergent,
                            IndexForms &General, ArrayRef<Access> Accesses,
                            const Plan &InAnyCase, Plan &Wanted) {
  if (Wanted.Meetings.size() == InAnyCase.Meetings.size() || !mayCopy(F))
    return false;
  SmallVector<int64_t> Widths = to_vector(guessWidths(General, Accesses));
  Plan Best = Wanted;
  int64_t Chosen = 0;
  for (int64_t Width : ArrayRef(Widths).take_front(MaxGuesses)) {
    LLVM_DEBUG(dbgs() << "if the block is " << Width << " wide\n");
    IndexForms Forms(F, Flow, Divergent, Width);
    Overlaps Pairs(Accesses, Forms);
    Plan Narrow = InAnyCase;
    planMeetings(Accesses, Flow, Pairs, Narrow);
    if (Narrow.Meetings.size() < Best.Meetings.size()) {
      Best = std::move(Narrow);
      Chosen = Width;
    }
  }
  if (Chosen)
    copyBody(F, Chosen, Best, Wanted);
  return Chosen != 0;
}

#undef DEBUG_TYPE
