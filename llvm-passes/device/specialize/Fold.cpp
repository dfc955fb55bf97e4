#include "device/specialize/Fold.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace hipshot;

static void markAligned(Value &Pointer) {
  LLVMContext &Context = Pointer.getContext();
  if (auto *Parameter = dyn_cast<Argument>(&Pointer)) {
    if (Parameter->getParamAlign().valueOrOne() < VectorAlignment)
      Parameter->addAttr(
          Attribute::getWithAlignment(Context, Align(VectorAlignment)));
  } else {
    cast<LoadInst>(Pointer).setMetadata(
        LLVMContext::MD_align,
        MDNode::get(Context, ConstantAsMetadata::get(ConstantInt::get(
                                 Type::getInt64Ty(Context), VectorAlignment))));
  }
  // LLVM knows no bits of a pointer that has changed its address space.
  for (User *U : Pointer.users())
    if (auto *Cast = dyn_cast<AddrSpaceCastInst>(U))
      IRBuilder<>(Cast->getNextNode())
          .CreateAlignmentAssumption(Cast->getDataLayout(), Cast,
                                     VectorAlignment);
}

static void boundIndices(Function &Variant, const LaunchPattern &Assumed) {
  for (Instruction &I : instructions(Variant))
    if (std::optional<Coordinate> Read = coordinateOf(I);
        Read && Read->IsIndex && Read->extentIn(Assumed) != 0) {
      unsigned Width = I.getType()->getIntegerBitWidth();
      cast<CallInst>(I).addRangeRetAttr(
          {APInt(Width, 0), APInt(Width, Read->extentIn(Assumed))});
    }
}

/// Folds all that can be folded, but for what would become poison, such as a
/// shift by 32 or a division by 0. Returns whether any of that is still used.
static bool foldShortOfPoison(Function &F) {
  constexpr unsigned MaxRounds = 16;
  bool MeetsPoison = false, Changed = true;
  for (unsigned Round = 0; Changed && Round != MaxRounds; ++Round) {
    MeetsPoison = Changed = false;
    for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F)) {
      for (Instruction &I : *Block) {
        Value *Simpler = I.use_empty()
                             ? nullptr
                             : simplifyInstruction(&I, F.getDataLayout());
        auto *Folded = dyn_cast_or_null<Constant>(Simpler);
        if (Folded &&
            (isa<UndefValue>(Folded) || Folded->containsPoisonElement()) &&
            none_of(I.operands(), IsaPred<UndefValue>)) {
          MeetsPoison = true;
        } else if (Simpler) {
          I.replaceAllUsesWith(Simpler);
          Changed = true;
        }
      }
    }
    for (BasicBlock &Block : F)
      Changed |= ConstantFoldTerminator(&Block);
    Changed |= EliminateUnreachableBlocks(F);
    SmallVector<WeakTrackingVH> Dead(make_pointer_range(instructions(F)));
    Changed |= RecursivelyDeleteTriviallyDeadInstructionsPermissive(Dead);
  }
  return MeetsPoison;
}

/// Whether unrolling would show I to shift too far, or to divide by 0.
static bool meetsPoisonInSomeTurn(Instruction &I, ScalarEvolution &Evolution) {
  if (!(I.isShift() || I.isIntDivRem()) || !I.getType()->isIntegerTy())
    return false;
  const SCEV *Operand = Evolution.getSCEV(I.getOperand(1));
  while (const auto *Cast = dyn_cast<SCEVCastExpr>(Operand))
    Operand = Cast->getOperand();
  const auto *Series = dyn_cast<SCEVAddRecExpr>(Operand);
  if (!Series || !all_of(Series->operands(), IsaPred<SCEVConstant>) ||
      Evolution.getSmallConstantTripCount(Series->getLoop()) == 0)
    return false;
  ConstantRange Values = Evolution.getUnsignedRange(Series);
  return I.isShift()
             ? Values.getUnsignedMax().uge(I.getType()->getIntegerBitWidth())
             : Values.getUnsignedMin().isZero();
}

bool hipshot::foldLaunch(Function &Variant, const LaunchPattern &Assumed,
                         FunctionAnalysisManager &Analyses) {
  KnownInputs Inputs = findKnownInputs(Variant, Assumed);
  for (Value *Pointer : Inputs.AlignedPointers.keys())
    markAligned(*Pointer);
  for (auto &[Input, Known] : Inputs.Constants)
    Input->replaceAllUsesWith(Known.Value);
  boundIndices(Variant, Assumed);
  requireBlock(Variant, Assumed.Block);
  if (foldShortOfPoison(Variant))
    return false;
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(Variant);
  return none_of(instructions(Variant), [&](Instruction &I) {
    return meetsPoisonInSomeTurn(I, Evolution);
  });
}
