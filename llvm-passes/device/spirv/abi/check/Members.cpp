#include "device/spirv/abi/check/Members.h"

#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace hipshot::spirv {

static constexpr StringLiteral MemberName = "hipshot.member";

static bool staysInItsElement(const GetElementPtrInst &Step) {
  return Step.getNumIndices() > 1 &&
         match(Step.getOperand(1), PatternMatch::m_Zero());
}

/// Whether Start is that of an Array which another member follows.
static bool isInnerMember(const Value *Start, const Type *Array) {
  while (const auto *Cast = dyn_cast<AddrSpaceCastOperator>(Start))
    Start = Cast->getPointerOperand();
  const auto *Field = dyn_cast<GEPOperator>(Start);
  if (Field && Field->getResultElementType() == Array) {
    const auto *Record = dyn_cast<StructType>(Field->getSourceElementType());
    return Record && Field->getNumIndices() == 2 &&
           cast<ConstantInt>(Field->getOperand(2))->getZExtValue() + 1 <
               Record->getNumElements();
  }
  // In a constant address, the steps to first members have been folded away.
  const auto *Variable = dyn_cast<GlobalVariable>(Start);
  if (!Variable)
    return false;
  for (Type *Outer = Variable->getValueType();
       Outer->isAggregateType() && Outer->getNumContainedTypes() != 0;
       Outer = Outer->getContainedType(0))
    if (Outer->getContainedType(0) == Array)
      return Outer->getNumContainedTypes() > 1;
  return false;
}

void markMemberIndex(GetElementPtrInst &Step) {
  const auto *Array = dyn_cast<ArrayType>(Step.getSourceElementType());
  if (Array && Array->getNumElements() > 1 && staysInItsElement(Step) &&
      isInnerMember(Step.getPointerOperand(), Array))
    Step.setMetadata(MemberName, MDNode::get(Step.getContext(), {}));
}

GetElementPtrInst *findMemberIndex(Value *Pointer) {
  for (GetElementPtrInst *Step = nullptr;
       (Step = dyn_cast<GetElementPtrInst>(Pointer)) &&
       staysInItsElement(*Step);
       Pointer = Step->getPointerOperand())
    if (Step->hasMetadata(MemberName))
      return Step;
  return nullptr;
}

} // namespace hipshot::spirv
