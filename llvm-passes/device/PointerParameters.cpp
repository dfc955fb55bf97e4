// Clang passes a kernel's pointer in the global address space, stores it, and
// loads it back as a generic pointer. Left alone that becomes ptrtoint and
// inttoptr, which hide the parameter from alias analysis. This pass stores the
// result of an address-space cast instead.

#include "Passes.h"
#include "device/Target.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-pointer-parameters"

STATISTIC(NumExposed, "Number of pointer parameters exposed");

/// The type of the pointer variable that Store initialises, if it is one.
static Type *declaredPointerType(const StoreInst &Store) {
  auto *Variable =
      dyn_cast<AllocaInst>(Store.getPointerOperand()->stripPointerCasts());
  if (!Variable)
    return nullptr;
  // A struct whose one member is a pointer is passed as that pointer.
  Type *Declared = Variable->getAllocatedType();
  while (Declared->isAggregateType() && Declared->getNumContainedTypes() == 1)
    Declared = Declared->getContainedType(0);
  return Declared->isPointerTy() ? Declared : nullptr;
}

bool hipshot::exposePointerParameters(Module &M, ModuleAnalysisManager &) {
  bool Changed = false;
  for (Function *Kernel : generalKernels(M)) {
    for (Argument &Arg : Kernel->args()) {
      if (!Arg.getType()->isPointerTy() || !Arg.hasOneUse() ||
          Arg.getType()->getPointerAddressSpace() != GlobalSpace)
        continue;
      auto *Store = dyn_cast<StoreInst>(Arg.user_back());
      if (!Store || Store->getValueOperand() != &Arg)
        continue;
      Type *Declared = declaredPointerType(*Store);
      if (!Declared || Declared == Arg.getType())
        continue;
      ++NumExposed;
      Store->setOperand(0,
                        IRBuilder<>(Store).CreateAddrSpaceCast(&Arg, Declared));
      Changed = true;
    }
  }
  return Changed;
}

#undef DEBUG_TYPE
