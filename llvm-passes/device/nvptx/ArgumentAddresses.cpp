// A kernel's by-value argument stays in constant memory unless its address
// escapes. LLVM's back end overlooks some uses when it decides that, such as
// the comparison in an `operator=`, and then crashes. So those get the address
// by way of an integer, which it knows for an escape.

#include "device/nvptx/Passes.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static SmallVector<Use *> findOverlookedUses(Argument &Parameter) {
  SmallVector<Use *> Overlooked;
  SetVector<Value *> Addresses;
  Addresses.insert(&Parameter);
  for (size_t Next = 0; Next != Addresses.size(); ++Next) {
    for (Use &U : Addresses[Next]->uses()) {
      User *By = U.getUser();
      if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(By))
        Addresses.insert(By);
      else if (!isa<LoadInst, StoreInst, CallInst, PtrToIntInst>(By))
        Overlooked.push_back(&U);
    }
  }
  return Overlooked;
}

static void passThroughInteger(Use &U) {
  IRBuilder<> Builder(cast<Instruction>(U.getUser()));
  Type *Pointer = U->getType();
  U.set(Builder.CreateIntToPtr(
      Builder.CreatePtrToInt(U, Pointer->getWithNewType(Builder.getInt64Ty())),
      Pointer));
}

bool hipshot::nvptx::revealArgumentAddresses(Module &M,
                                             ModuleAnalysisManager &) {
  SmallVector<Use *> Overlooked;
  for (Function &F : M)
    for (Argument &Parameter : F.args())
      if (F.hasKernelCallingConv() && Parameter.hasByValAttr())
        append_range(Overlooked, findOverlookedUses(Parameter));
  for (Use *U : Overlooked)
    passThroughInteger(*U);
  return !Overlooked.empty();
}
