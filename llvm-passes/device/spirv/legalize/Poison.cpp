// SPIR-V has no freeze, yet drivers optimise it as LLVM IR. So that they find
// no poison to spread, undefined operands become zero, shift amounts wrap as
// they do on a GPU, and flags and metadata that promise anything are dropped.
#include "device/spirv/Passes.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

static bool mayShiftTooFar(const Instruction &I) {
  unsigned Width = I.getType()->getScalarSizeInBits();
  return I.isShift() && isPowerOf2_32(Width) &&
         computeKnownBits(I.getOperand(1), I.getDataLayout())
             .getMaxValue()
             .uge(Width);
}

void hipshot::spirv::removePoison(Function &F) {
  for (Instruction &I : instructions(F)) {
    for (Use &Operand : I.operands())
      if (isa<UndefValue>(Operand))
        Operand = Constant::getNullValue(Operand->getType());
    if (mayShiftTooFar(I))
      I.setOperand(
          1, IRBuilder<>(&I).CreateAnd(I.getOperand(1),
                                       I.getType()->getScalarSizeInBits() - 1));
    I.dropPoisonGeneratingAnnotations();
    I.dropUnknownNonDebugMetadata();
    if (isa<FPMathOperator>(I))
      I.copyFastMathFlags(FastMathFlags());
  }
}
