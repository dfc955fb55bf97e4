// C++ keeps an index within its array, but the optimiser forgets the array.
// For `arguments.tables[i]` that would leave every other pointer in the struct
// a candidate. This pass states the bound as an assumption, where an element
// that holds a pointer is accessed. The last member of a struct is left alone,
// since programs do allocate past it.

#include "Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hipshot;

static bool holdsPointer(Type *T) {
  return T->isPointerTy() || any_of(T->subtypes(), holdsPointer);
}

/// Matches Clang's address of a member or an element: indices 0 and one more.
template <class Aggregate> static GetElementPtrInst *asPartOf(Value *Address) {
  auto *Step = dyn_cast<GetElementPtrInst>(Address);
  return Step && isa<Aggregate>(Step->getSourceElementType()) &&
                 Step->getNumIndices() == 2 &&
                 match(Step->getOperand(1), m_Zero())
             ? Step
             : nullptr;
}

static bool isInnerMember(Value *Address) {
  GetElementPtrInst *Member = asPartOf<StructType>(Address);
  return Member &&
         cast<ConstantInt>(Member->getOperand(2))->getZExtValue() + 1 <
             Member->getSourceElementType()->getStructNumElements();
}

static bool assumeInBounds(Instruction &Access, Value *Address) {
  while (GetElementPtrInst *Member = asPartOf<StructType>(Address))
    Address = Member->getPointerOperand();
  GetElementPtrInst *Element = asPartOf<ArrayType>(Address);
  if (!Element || isa<Constant>(Element->getOperand(2)) ||
      !holdsPointer(Element->getSourceElementType()) ||
      !isInnerMember(Element->getPointerOperand()))
    return false;
  Value *Index = Element->getOperand(2);
  uint64_t Count = Element->getSourceElementType()->getArrayNumElements();
  if (Count == 0)
    return false;
  IRBuilder<> Builder(&Access);
  Builder.CreateAssumption(
      Builder.CreateICmpULT(Index, ConstantInt::get(Index->getType(), Count)));
  return true;
}

bool hipshot::boundPointerArrays(Module &M, ModuleAnalysisManager &) {
  bool Changed = false;
  for (Function &F : M) {
    if (F.hasOptNone())
      continue;
    for (Instruction &I : instructions(F)) {
      if (auto *Load = dyn_cast<LoadInst>(&I))
        Changed |= assumeInBounds(I, Load->getPointerOperand());
      else if (auto *Copy = dyn_cast<MemCpyInst>(&I))
        Changed |= isa<ConstantInt>(Copy->getLength()) &&
                   !match(Copy->getLength(), m_Zero()) &&
                   assumeInBounds(I, Copy->getRawSource());
    }
  }
  return Changed;
}
