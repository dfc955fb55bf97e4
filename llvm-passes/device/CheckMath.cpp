// Clang's __builtin_elementwise_exp and its like ask the back end for functions
// that only the target's math library has, and the back end would crash. They
// are an error here, unless the target has an instruction for them.

#include "Passes.h"
#include "device/Target.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static bool isTranscendental(const IntrinsicInst &Call) {
  return is_contained({Intrinsic::acos, Intrinsic::asin, Intrinsic::atan,
                       Intrinsic::atan2, Intrinsic::cos, Intrinsic::cosh,
                       Intrinsic::exp, Intrinsic::exp10, Intrinsic::exp2,
                       Intrinsic::log, Intrinsic::log10, Intrinsic::log2,
                       Intrinsic::pow, Intrinsic::sin, Intrinsic::sinh,
                       Intrinsic::tan, Intrinsic::tanh},
                      Call.getIntrinsicID());
}

static void refuse(IntrinsicInst &Call) {
  StringRef Name =
      Intrinsic::getBaseName(Call.getIntrinsicID()).split('.').second;
  Call.getContext().diagnose(DiagnosticInfoUnsupported(
      *Call.getFunction(),
      "this target has no instruction for __builtin_elementwise_" + Name +
          "; call " + Name + " on each element",
      Call.getDebugLoc()));
  // The back end runs even after an error.
  Call.replaceAllUsesWith(PoisonValue::get(Call.getType()));
  Call.eraseFromParent();
}

bool hipshot::checkMath(Module &M, ModuleAnalysisManager &) {
  auto *HasInstruction = findTarget(M)->HasMathInstruction;
  if (!HasInstruction)
    return false;
  bool Changed = false;
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<IntrinsicInst>(&I);
      if (Call && isTranscendental(*Call) && !HasInstruction(*Call)) {
        refuse(*Call);
        Changed = true;
      }
    }
  }
  return Changed;
}
