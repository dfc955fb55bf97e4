#include "device/specialize/Gain.h"

#include "device/specialize/WideAccesses.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace hipshot;

static constexpr double AccessCost = 4;
/// What a loop saves of its own cost once its turns can be counted.
static constexpr double CountedLoopShare = 0.15;
/// For a constant that saves next to nothing by itself, but may let others.
static constexpr double Token = 0.1;

static bool isDivision(const Instruction &I) {
  return I.isIntDivRem() || I.isFPDivRem();
}

/// No GPU divides in hardware, whatever its back end's cost model says.
static double costOf(const Instruction &I) {
  if (isDivision(I))
    return (I.isIntDivRem() ? 20 : 10) *
           (I.getType()->getScalarSizeInBits() > 32 ? 3 : 1);
  if (isa<PHINode, AddrSpaceCastInst, BitCastInst, TruncInst, FreezeInst,
          AssumeInst>(I) ||
      I.isLifetimeStartOrEnd())
    return 0;
  return I.mayReadOrWriteMemory() ? AccessCost : 1;
}

static bool canFold(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return Call->getCalledFunction() &&
           canConstantFoldCallTo(Call, Call->getCalledFunction());
  return !I.mayReadOrWriteMemory() && !I.getType()->isPointerTy();
}

namespace {

using ValueSet = SmallPtrSet<const Value *, 32>;

class GainEstimator {
public:
  GainEstimator(Function &Kernel, const KnownInputs &Inputs,
                FunctionAnalysisManager &Analyses);
  Gain run();

private:
  /// Roots, and whatever is computed from them, short of Stops.
  static ValueSet spread(SmallVector<const Value *> Roots,
                         function_ref<bool(const Value *)> Stops);
  bool becomesConstant(const Value *V) const {
    return Decided.contains(V) && !Stepping.contains(V);
  }
  double weightOf(const Instruction &I) const {
    return double(Frequencies.getBlockFreq(I.getParent()).getFrequency()) /
           double(Frequencies.getEntryFreq().getFrequency());
  }
  double savingByOperand(const Use &Operand) const;
  void credit(const Value *Source, double Saving);

  Function &Kernel;
  const KnownInputs &Inputs;
  const LoopInfo &Loops;
  const BlockFrequencyInfo &Frequencies;
  /// Computed from inputs and constants alone. Those that are also Stepping
  /// pass through a phi, so are constant only once a loop is unrolled.
  ValueSet Decided, Stepping;
  /// By each loop's own blocks.
  DenseMap<const Loop *, double> LoopCosts;
  Gain Result;
};

} // namespace

ValueSet GainEstimator::spread(SmallVector<const Value *> Roots,
                               function_ref<bool(const Value *)> Stops) {
  ValueSet Reached(from_range, Roots);
  while (!Roots.empty())
    for (const User *U : Roots.pop_back_val()->users())
      if (!Stops(U) && Reached.insert(U).second)
        Roots.push_back(U);
  return Reached;
}

GainEstimator::GainEstimator(Function &Kernel, const KnownInputs &Inputs,
                             FunctionAnalysisManager &Analyses)
    : Kernel(Kernel), Inputs(Inputs),
      Loops(Analyses.getResult<LoopAnalysis>(Kernel)),
      Frequencies(Analyses.getResult<BlockFrequencyAnalysis>(Kernel)) {
  auto IsInput = [&](const Value *V) {
    return Inputs.Constants.contains(const_cast<Value *>(V));
  };
  SmallVector<const Value *> Opaque, Phis;
  for (Argument &Parameter : Kernel.args())
    if (!IsInput(&Parameter))
      Opaque.push_back(&Parameter);
  for (Instruction &I : instructions(Kernel)) {
    if (!canFold(I) && !IsInput(&I))
      Opaque.push_back(&I);
    else if (isa<PHINode>(I))
      Phis.push_back(&I);
    double Cost = weightOf(I) * costOf(I);
    Result.Cost += Cost;
    LoopCosts[Loops.getLoopFor(I.getParent())] += Cost;
  }
  ValueSet Unknown = spread(std::move(Opaque), IsInput);
  Stepping = spread(std::move(Phis), IsInput);
  Decided = spread(to_vector_of<const Value *>(Inputs.Constants.keys()),
                   [&](const Value *V) {
                     return Unknown.contains(V) || V->getType()->isVoidTy();
                   });
}

/// Operand is decided, and its user is not.
double GainEstimator::savingByOperand(const Use &Operand) const {
  const auto &I = *cast<Instruction>(Operand.getUser());
  const Loop *Around = Loops.getLoopFor(I.getParent());
  double Weight = weightOf(I);
  bool IsConstant = becomesConstant(Operand);
  if (isDivision(I) && Operand.getOperandNo() == 1)
    return Weight * costOf(I) * (IsConstant && I.isIntDivRem() ? 0.8 : 0.3);
  if (!IsConstant)
    return I.isTerminator() && Around && Around->isLoopExiting(I.getParent())
               ? CountedLoopShare * LoopCosts.lookup(Around)
               : 0;
  if (I.isTerminator() || (isa<SelectInst>(I) && Operand.getOperandNo() == 0))
    return Weight * 2;
  if (!Operand->getType()->isIntegerTy())
    return 0;
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::GetElementPtr:
  case Instruction::ICmp:
  case Instruction::Mul:
  case Instruction::Sub:
    // Strides become offsets within instructions, and bounds count turns.
    return Weight * (Around ? 1 : isa<GetElementPtrInst>(I) ? 0.5 : Token);
  case Instruction::And:
  case Instruction::AShr:
  case Instruction::LShr:
  case Instruction::PHI:
  case Instruction::Shl:
    return Weight * Token;
  case Instruction::Call:
    return isa<MemIntrinsic>(I)      ? Weight * 4 * AccessCost
           : isa<MinMaxIntrinsic>(I) ? Weight * Token
                                     : 0;
  default:
    return 0;
  }
}

void GainEstimator::credit(const Value *Source, double Saving) {
  if (Saving == 0)
    return;
  Result.ByConstants += Saving;
  SmallVector<const Value *> Pending = {Source};
  while (!Pending.empty()) {
    const Value *Next = Pending.pop_back_val();
    if (Decided.contains(Next) && Result.Useful.insert(Next).second)
      if (const auto *I = dyn_cast<Instruction>(Next))
        append_range(Pending, I->operand_values());
  }
}

Gain GainEstimator::run() {
  for (Instruction &I : instructions(Kernel)) {
    if (!Decided.contains(&I)) {
      for (const Use &Operand : I.operands())
        if (Decided.contains(Operand))
          credit(Operand, savingByOperand(Operand));
    } else if (isDivision(I) || (I.getType()->isFloatingPointTy() &&
                                 !Inputs.Constants.contains(&I))) {
      credit(&I, becomesConstant(&I) ? weightOf(I) * costOf(I) : 0);
    }
  }
  for (auto [Access, Pointer] : findWidenableAccesses(Kernel, Inputs, Loops)) {
    Result.ByAlignment += weightOf(*Access) * AccessCost;
    Result.Useful.insert(Pointer);
  }
  return std::move(Result);
}

Gain hipshot::estimateGain(Function &Kernel, const KnownInputs &Inputs,
                           FunctionAnalysisManager &Analyses) {
  return GainEstimator(Kernel, Inputs, Analyses).run();
}
