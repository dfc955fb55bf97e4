// Has each checked access happen only if its checks pass. A read that does not
// gives zeros. A block that took a state gives it back, after one more barrier:
// by now every thread of a kernel reaches its end.
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/check/Passes.h"
#include "device/spirv/abi/support/SupportLibrary.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace hipshot::spirv {

/// Makes what follows Check, up to its access, depend on it.
static void obey(CallInst &Check, Instruction &Access) {
  BasicBlock *Head = Check.getParent();
  BasicBlock *Last = Access.getParent();
  BasicBlock *Tail = Last->splitBasicBlock(Access.getNextNode());
  BasicBlock *First = Head->splitBasicBlock(Check.getNextNode());
  ReplaceInstWithInst(Head->getTerminator(),
                      BranchInst::Create(First, Tail, &Check));
  if (Access.use_empty())
    return;
  auto *Result = PHINode::Create(Access.getType(), 2, "", Tail->begin());
  Access.replaceAllUsesWith(Result);
  Result->addIncoming(&Access, Access.getParent());
  Result->addIncoming(Constant::getNullValue(Access.getType()), Head);
}

static void guardAccessesIn(Function &F) {
  SmallVector<std::pair<CallInst *, Instruction *>, 0> Pairs;
  SmallVector<CallInst *, 2> Waiting;
  for (Instruction &I : instructions(F)) {
    I.setMetadata(LLVMContext::MD_access_group, nullptr);
    if (auto *Call = dyn_cast<CallInst>(&I);
        Call && Call->hasFnAttr(GuardAttribute))
      Waiting.push_back(Call);
    if (I.hasMetadata(GuardedName))
      for (CallInst *Check : std::exchange(Waiting, {}))
        Pairs.emplace_back(Check, &I);
  }
  // From the end, so that each split moves only a few instructions.
  for (auto [Check, Access] : reverse(Pairs))
    obey(*Check, *Access);
}

static void releaseBlock(Function &Kernel, Value *Thread) {
  auto *End = BasicBlock::Create(Kernel.getContext(), "end");
  for (BasicBlock &Block : Kernel)
    if (succ_empty(&Block))
      ReplaceInstWithInst(Block.getTerminator(), BranchInst::Create(End));
  End->insertInto(&Kernel);
  IRBuilder<> Builder(End);
  callSupport(Builder, "__hipshot_barrier", Builder.getVoidTy());
  callSupport(
      Builder, "__hipshot_check_leave_block", Builder.getVoidTy(),
      Builder.CreateAddrSpaceCast(Thread, Builder.getPtrTy(GenericSpace)));
  Builder.CreateRetVoid();
}

void guardAccesses(Module &M) {
  if (!readCheckRequest(M).Kinds)
    return;
  for_each(M, guardAccessesIn);
  for (Function *Kernel : kernelsOf(M))
    if (auto Thread = find_if(
            Kernel->front(),
            [](Instruction &I) { return I.hasMetadata(TakesBlockName); });
        Thread != Kernel->front().end())
      releaseBlock(*Kernel, &*Thread);
}

} // namespace hipshot::spirv
