// SPIR-V's pointers are typed, and an emitter guesses each type from the
// pointer's uses. Here every pointer is made to look like a pointer to bytes:
// a byte offset, of zero if need be, separates it from whatever has a type.
#include "device/spirv/Passes.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"

using namespace llvm;

static bool pointsAtType(const Value *Pointer) {
  auto *Parameter = dyn_cast<Argument>(Pointer);
  return isa<AllocaInst, GlobalVariable, IntToPtrInst>(Pointer) ||
         (Parameter && Parameter->hasByValAttr());
}

static bool needsOffset(const Use &Pointer) {
  const User *Consumer = Pointer.getUser();
  if (isa<GetElementPtrInst>(Consumer) || isa<GetElementPtrInst>(Pointer))
    return false;
  return isa<LoadInst, StoreInst, CallInst>(Consumer) || pointsAtType(Pointer);
}

/// The emitter would make the pointer an OpSpecConstantOp, which Mesa refuses.
static void hideConstantAddresses(Function &F) {
  IRBuilder<NoFolder> B(F.getContext());
  for (Instruction &I : instructions(F)) {
    if (!isa<IntToPtrInst>(I) || !isa<ConstantInt>(I.getOperand(0)))
      continue;
    B.SetInsertPoint(&I);
    Value *Address = I.getOperand(0);
    I.setOperand(0, B.CreateSelect(B.getTrue(), Address, Address));
  }
}

void hipshot::spirv::pinPointerTypes(Function &F) {
  hideConstantAddresses(F);
  IRBuilder<NoFolder> B(F.getContext());
  for (Instruction &I : instructions(F))
    for (Use &Operand :
         isa<CallInst>(I) ? cast<CallInst>(I).args() : I.operands()) {
      if (!Operand->getType()->isPointerTy() || !needsOffset(Operand))
        continue;
      auto *Phi = dyn_cast<PHINode>(&I);
      B.SetInsertPoint(Phi ? Phi->getIncomingBlock(Operand)->getTerminator()
                           : &I);
      Operand = B.CreatePtrAdd(Operand, B.getInt64(0));
    }
}
