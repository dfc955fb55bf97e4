#include "device/wave/OwnRows.h"

#include "device/wave/Model.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hipshot::wave;

static bool isThreadsColumn(const Value *Index) {
  while (isa<ZExtInst, SExtInst>(Index) ||
         (isa<TruncInst>(Index) && Index->getType()->isIntegerTy(32)))
    Index = cast<Instruction>(Index)->getOperand(0);
  const auto *I = dyn_cast<Instruction>(Index);
  return I && roleOf(*I).Kind == Role::ThreadIndex && roleOf(*I).Axis == 0;
}

static bool picksOwnRow(const Value *V) {
  const auto *Step = dyn_cast<GEPOperator>(V);
  if (!Step || Step->getNumIndices() != 2)
    return false;
  const auto *Variable =
      dyn_cast<GlobalVariable>(Step->getPointerOperand()->stripPointerCasts());
  return Variable && Variable->getValueType() == Step->getSourceElementType() &&
         Step->getResultElementType()->isArrayTy() &&
         match(Step->getOperand(1), m_Zero()) &&
         isThreadsColumn(Step->getOperand(2));
}

OwnRows::OwnRows(Function &F) {
  for (Instruction &I : instructions(F))
    if (!picksOwnRow(&I))
      for (Value *Operand : I.operand_values())
        if (isa<Constant>(Operand) && Operand->getType()->isPointerTy())
          Mixed.insert(getUnderlyingObject(Operand));
}

GEPOperator *OwnRows::containing(Value *Address) const {
  for (auto *Step = dyn_cast<GEPOperator>(Address); Step;
       Step = dyn_cast<GEPOperator>(Step->getPointerOperand())) {
    if (picksOwnRow(Step))
      return Mixed.contains(getUnderlyingObject(Step)) ? nullptr : Step;
    // A pointer to a whole row may step to the next.
    if (Step->getSourceElementType()->isArrayTy() &&
        Step->getNumIndices() != 0 && !match(Step->getOperand(1), m_Zero()))
      return nullptr;
  }
  return nullptr;
}
