// Computes the logarithm of a constant long double at compile time, as g++
// does and LLVM does not. libstdc++ takes two for every number that it draws
// from a distribution. Only a positive, finite argument is folded, since no
// other is sure to leave errno alone.

#include "Passes.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

#include <cmath>
#include <cstring>
#include <limits>

using namespace llvm;

static_assert(std::numeric_limits<long double>::digits == 64,
              "the compiler's long double must be the program's");

using Logarithm = long double (*)(long double);

static Logarithm logarithmOf(const CallInst &Call,
                             const TargetLibraryInfo &Library) {
  Intrinsic::ID Kind = Call.getIntrinsicID();
  LibFunc Name = NotLibFunc;
  if (!Call.getType()->isX86_FP80Ty() || Call.isStrictFP() ||
      (!Kind && (!Library.getLibFunc(Call, Name) || !Library.has(Name) ||
                 !Call.getCalledFunction()->isDeclaration())))
    return nullptr;
  if (Kind == Intrinsic::log || Name == LibFunc_logl)
    return logl;
  if (Kind == Intrinsic::log2 || Name == LibFunc_log2l)
    return log2l;
  return Kind == Intrinsic::log10 || Name == LibFunc_log10l ? log10l : nullptr;
}

static APFloat evaluate(Logarithm Function, const APFloat &Argument) {
  constexpr unsigned Bits = 80;
  long double Value = 0;
  std::memcpy(&Value, Argument.bitcastToAPInt().getRawData(), Bits / 8);
  Value = Function(Value);
  uint64_t Words[2] = {};
  std::memcpy(Words, &Value, Bits / 8);
  return {APFloat::x87DoubleExtended(), APInt(Bits, Words)};
}

bool hipshot::foldLogarithms(Module &M, ModuleAnalysisManager &Analyses) {
  FunctionAnalysisManager &Functions =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  bool Changed = false;
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Call = dyn_cast<CallInst>(&I);
      auto *Number = Call && Call->arg_size() == 1
                         ? dyn_cast<ConstantFP>(Call->getArgOperand(0))
                         : nullptr;
      if (!Number || Number->isNegative() ||
          !Number->getValue().isFiniteNonZero() || F.hasOptNone())
        continue;
      if (Logarithm Function = logarithmOf(
              *Call, Functions.getResult<TargetLibraryAnalysis>(F))) {
        Call->replaceAllUsesWith(ConstantFP::get(
            M.getContext(), evaluate(Function, Number->getValue())));
        Call->eraseFromParent();
        Changed = true;
      }
    }
  }
  return Changed;
}
