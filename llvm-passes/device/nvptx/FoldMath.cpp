// LLVM does not know what libdevice's functions compute, and cannot see through
// their bodies. So before they are inlined, a call with constant arguments
// becomes its value, a square a multiplication, and under -ffast-math a power
// the hardware's logarithm and exponential.

#include "device/nvptx/Passes.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-fold-math"

STATISTIC(NumFolded, "Number of math calls simplified");

/// The C library's name for what Callee computes, if it is libdevice's.
static StringRef mathName(const Function &Callee) {
  StringRef Name = Callee.getName();
  if (!Callee.getReturnType()->isFloatingPointTy() ||
      !Name.consume_front("__nv_"))
    return {};
  Name.consume_front("fast_");
  return Name;
}

static bool mayChange(const Instruction &I) {
  return !I.getFunction()->hasOptNone() &&
         !I.getFunction()->hasFnAttribute(Attribute::StrictFP);
}

static SmallVector<CallInst *> callsTo(Function &Callee) {
  SmallVector<CallInst *> Calls;
  for (User *Each : Callee.users())
    if (auto *Call = dyn_cast<CallInst>(Each);
        Call && Call->getCalledFunction() == &Callee && mayChange(*Call))
      Calls.push_back(Call);
  return Calls;
}

/// Whether F only converts its arguments and passes them on, as powf and the
/// templates of <cmath> do.
static bool isWrapper(const Function &F) {
  return F.size() == 1 && !F.hasKernelCallingConv() && !F.isInterposable() &&
         !F.hasFnAttribute(Attribute::NoInline) && mathName(F).empty() &&
         count_if(F.front(), [](const Instruction &I) {
           return !isa<CastInst, ReturnInst>(I);
         }) == 1;
}

/// Brings the calls of Callee to where their arguments are known.
static bool inlineWrappersOf(Function &Callee) {
  bool Changed = false;
  for (CallInst *Inner : callsTo(Callee)) {
    Function &Wrapper = *Inner->getFunction();
    if (!isWrapper(Wrapper))
      continue;
    Changed |= inlineWrappersOf(Wrapper);
    for (CallInst *Call : callsTo(Wrapper)) {
      InlineFunctionInfo Unused;
      Changed |= InlineFunction(*Call, Unused).isSuccess();
    }
  }
  return Changed;
}

namespace {

/// Folds a call as LLVM would on a target that has a C library.
class Evaluator {
public:
  explicit Evaluator(LLVMContext &Context) : Declarations("libm", Context) {}

  Constant *evaluate(CallInst &Call, StringRef Name) {
    SmallVector<Constant *> Operands;
    for (Value *Argument : Call.args())
      Operands.push_back(dyn_cast<ConstantFP>(Argument));
    if (is_contained(Operands, nullptr))
      return nullptr;
    Value *Standard =
        Declarations.getOrInsertFunction(Name, Call.getFunctionType())
            .getCallee();
    return ConstantFoldCall(&Call, cast<Function>(Standard), Operands,
                            &Library);
  }

private:
  Module Declarations;
  TargetLibraryInfoImpl Functions{Triple("x86_64-unknown-linux-gnu")};
  TargetLibraryInfo Library{Functions};
};

} // namespace

/// Unlike nvcc's, it is right for a negative base and for 0 to the power of 0.
static Value *approximatePower(IRBuilder<> &Builder, Value *Base,
                               Value *Exponent) {
  Type *Float = Base->getType();
  auto Number = [&](double Value) { return ConstantFP::get(Float, Value); };
  auto Apply = [&](Intrinsic::ID Function, Value *Operand) {
    return Builder.CreateIntrinsic(Float, Function, Operand);
  };
  bool Flushes = Builder.GetInsertBlock()
                     ->getParent()
                     ->getDenormalMode(APFloat::IEEEsingle())
                     .outputsAreZero();
  Value *Logarithm = Apply(Flushes ? Intrinsic::nvvm_lg2_approx_ftz_f
                                   : Intrinsic::nvvm_lg2_approx_f,
                           Apply(Intrinsic::fabs, Base));
  Value *Size = Apply(Flushes ? Intrinsic::nvvm_ex2_approx_ftz
                              : Intrinsic::nvvm_ex2_approx,
                      Builder.CreateFMul(Exponent, Logarithm));
  Value *Half = Builder.CreateFMul(Exponent, Number(0.5));
  Value *IsOdd = Builder.CreateFCmpONE(Half, Apply(Intrinsic::trunc, Half));
  Value *IsNegative =
      Builder.CreateAnd(IsOdd, Builder.CreateFCmpOLT(Base, Number(0)));
  return Builder.CreateSelect(
      Builder.CreateFCmpOEQ(Exponent, Number(0)), Number(1),
      Builder.CreateSelect(IsNegative, Builder.CreateFNeg(Size), Size));
}

static Value *simplifyPower(CallInst &Call, StringRef Name) {
  using namespace PatternMatch;
  if (!is_contained({"pow", "powf", "powi", "powif"}, Name))
    return nullptr;
  IRBuilder<> Builder(&Call);
  Value *Base = Call.getArgOperand(0), *Exponent = Call.getArgOperand(1);
  if (match(Exponent, m_CombineOr(m_SpecificFP(2), m_SpecificInt(2))))
    return Builder.CreateFMul(Base, Base);
  if (Name == "powf" && Call.hasApproxFunc() && Call.hasNoNaNs() &&
      Call.hasNoInfs())
    return approximatePower(Builder, Base, Exponent);
  return nullptr;
}

static Value *simplify(Instruction &I, Evaluator &Host) {
  if (!I.getType()->isFloatingPointTy() || !mayChange(I))
    return nullptr;
  auto *Call = dyn_cast<CallInst>(&I);
  // The same instruction, under the name through which LLVM sees that a number
  // is finite. That removes libdevice's tests for the special cases.
  if (Call && Call->getIntrinsicID() == Intrinsic::nvvm_fabs)
    return IRBuilder<>(Call).CreateUnaryIntrinsic(Intrinsic::fabs,
                                                  Call->getArgOperand(0));
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  StringRef Name = Callee ? mathName(*Callee) : "";
  if (Name.empty())
    return ConstantFoldInstruction(&I, I.getDataLayout());
  Constant *Result = Host.evaluate(*Call, Name);
  return Result ? Result : simplifyPower(*Call, Name);
}

bool hipshot::nvptx::foldMath(Module &M, ModuleAnalysisManager &) {
  assert(M.getTargetTriple().isNVPTX() && "a pass of another target");
  bool Changed = false;
  for (Function &F : M)
    Changed |= !mathName(F).empty() && inlineWrappersOf(F);

  // One pass in order also folds what is computed from a folded call.
  Evaluator Host(M.getContext());
  for (Function &F : M) {
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (Value *Simpler = simplify(I, Host)) {
        ++NumFolded;
        I.replaceAllUsesWith(Simpler);
        I.eraseFromParent();
        Changed = true;
      }
    }
  }
  return Changed;
}

#undef DEBUG_TYPE
