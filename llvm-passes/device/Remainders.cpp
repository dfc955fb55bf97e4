// On AMD's GPUs, X % 0 is X, and programs count on it: Kokkos finds the scratch
// memory of an empty league that way. NVIDIA's give all ones, and a CPU traps.
// So a remainder whose divisor may be zero gives its dividend then.

#include "Passes.h"

#include "llvm/Analysis/SimplifyQuery.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static bool mayDivideByZero(const Instruction &I) {
  return is_contained({Instruction::URem, Instruction::SRem}, I.getOpcode()) &&
         !isKnownNonZero(I.getOperand(1), SimplifyQuery(I.getDataLayout()));
}

static void keepDividend(Instruction &Remainder) {
  Value *Dividend = Remainder.getOperand(0), *Divisor = Remainder.getOperand(1);
  IRBuilder<> Builder(&Remainder);
  Value *IsZero = Builder.CreateIsNull(Divisor);
  // Later passes would take the divisor for nonzero, and drop the choice below.
  Remainder.setOperand(
      1, Builder.CreateSelect(IsZero, ConstantInt::get(Divisor->getType(), 1),
                              Divisor));
  Instruction *Result = SelectInst::Create(IsZero, Dividend, &Remainder, "",
                                           std::next(Remainder.getIterator()));
  Remainder.replaceUsesWithIf(Result,
                              [&](Use &U) { return U.getUser() != Result; });
}

bool hipshot::defineRemaindersByZero(Module &M, ModuleAnalysisManager &) {
  if (M.getTargetTriple().isAMDGPU())
    return false;
  SmallVector<Instruction *> Remainders;
  for (Function &F : M)
    append_range(Remainders, make_pointer_range(make_filter_range(
                                 instructions(F), mayDivideByZero)));
  for (Instruction *Each : Remainders)
    keepDividend(*Each);
  return !Remainders.empty();
}
