// What only informs the optimiser is dropped: hint intrinsics, and freeze. The
// next pass removes the sources of poison that made freeze necessary.
#include "device/spirv/Passes.h"
#include "device/spirv/legalize/Expand.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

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
    break;
  }
  // asm volatile("" ::: "memory") only holds back the compiler.
  auto *Statement = dyn_cast<CallInst>(&I);
  auto *Assembly =
      Statement ? dyn_cast<InlineAsm>(Statement->getCalledOperand()) : nullptr;
  if (Assembly && I.getType()->isVoidTy() &&
      StringRef(Assembly->getAsmString()).trim().empty())
    return B.CreateFence(AtomicOrdering::SequentiallyConsistent,
                         SyncScope::SingleThread);
  return nullptr;
}

void hipshot::spirv::dropHints(Function &F) { expandEach(F, dropHint); }
