// In GPU code, a thread with nothing to contribute often passes a variable that
// it never set to a scan or a shuffle, and ignores the result. rocPRIM does.
// Clang marks such a parameter noundef, from which LLVM would conclude that the
// thread does not exist, and drop the bounds check that it failed. So only a
// kernel's parameters and pointers keep that mark.

#include "Passes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"

using namespace llvm;

/// Owner is a function or a call.
static void dropNoUndef(auto &Owner) {
  FunctionType *Signature = Owner.getFunctionType();
  for (auto [Index, Parameter] : enumerate(Signature->params()))
    if (!Parameter->isPointerTy())
      Owner.removeParamAttr(Index, Attribute::NoUndef);
  if (!Signature->getReturnType()->isPointerTy())
    Owner.removeRetAttr(Attribute::NoUndef);
}

bool hipshot::allowUninitialised(Module &M, ModuleAnalysisManager &) {
  for (Function &F : M) {
    if (!F.hasKernelCallingConv() && !F.isIntrinsic())
      dropNoUndef(F);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->getIntrinsicID() == Intrinsic::not_intrinsic)
        dropNoUndef(*Call);
  }
  return true;
}
