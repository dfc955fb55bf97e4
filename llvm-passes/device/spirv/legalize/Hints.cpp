// What only informs the optimiser is dropped: hint intrinsics, and freeze. The
// next pass removes the sources of poison that made freeze necessary.
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/Expand.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// asm("" ::: "memory") and asm("" : "+r"(x)) only hold back the compiler.
static Value *dropEmptyAssembly(IRBuilder<> &B, CallInst &Call) {
  auto *Assembly = dyn_cast<InlineAsm>(Call.getCalledOperand());
  if (!Assembly || !Assembly->getAsmString().trim().empty())
    return nullptr;
  if (Call.getType()->isVoidTy())
    return B.CreateFence(AtomicOrdering::SequentiallyConsistent,
                         SyncScope::SingleThread);
  bool Unchanged = Call.arg_size() == 1 &&
                   Call.getArgOperand(0)->getType() == Call.getType() &&
                   Assembly->ParseConstraints().front().hasMatchingInput();
  return Unchanged ? Call.getArgOperand(0) : nullptr;
}

static Value *dropHint(IRBuilder<> &B, Instruction &I) {
  if (isa<FreezeInst>(I))
    return I.getOperand(0);
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  switch (Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  case Intrinsic::annotation:
  case Intrinsic::arithmetic_fence:
  case Intrinsic::canonicalize:
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::ptr_annotation:
  case Intrinsic::strip_invariant_group:
    return I.getOperand(0);
  case Intrinsic::invariant_start:
  case Intrinsic::stacksave:
    return Constant::getNullValue(I.getType());
  case Intrinsic::assume:
  case Intrinsic::donothing:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::fake_use:
  case Intrinsic::invariant_end:
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::prefetch:
  case Intrinsic::sideeffect:
  case Intrinsic::stackrestore:
  case Intrinsic::var_annotation:
    return B.getTrue();
  default:
    return isa<CallInst>(I) ? dropEmptyAssembly(B, cast<CallInst>(I)) : nullptr;
  }
}

void hipshot::spirv::dropHints(Function &F) { expandEach(F, dropHint); }
