#include "device/spirv/legalize/Expand.h"
#include "device/spirv/Passes.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace hipshot;

bool spirv::expandEach(Function &F, Expander &Expand) {
  IRBuilder<> B(F.getContext());
  bool Changed = false;
  for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
    B.SetInsertPoint(I);
    Value *Replacement = Expand(B, *I);
    if (!Replacement)
      continue;
    if (!I->use_empty())
      I->replaceAllUsesWith(Replacement);
    I->eraseFromParent();
    Changed = true;
  }
  return Changed;
}

Value *spirv::makePair(IRBuilder<> &B, Value *First, Value *Second) {
  Value *Pair =
      PoisonValue::get(StructType::get(First->getType(), Second->getType()));
  return B.CreateInsertValue(B.CreateInsertValue(Pair, First, 0), Second, 1);
}

// One expansion may use another's operations.
void spirv::expandIntrinsics(Function &F) {
  while (expandEach(F, expandIntegerIntrinsic) ||
         expandEach(F, expandWideOperation) ||
         expandEach(F, expandFloatOperation)) {
  }
}
