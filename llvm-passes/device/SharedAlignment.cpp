// AMD's GPUs access shared memory at any address, so programs cast an array of
// words to a wider type: Kokkos keeps complex numbers in one. Other targets
// would fault. So a variable is aligned for the widest access that could fill
// it, and dynamic shared memory for any.

#include "Passes.h"
#include "device/Target.h"

#include "llvm/IR/Module.h"

using namespace llvm;

bool hipshot::alignSharedVariables(Module &M, ModuleAnalysisManager &) {
  constexpr Align Widest = Align::Constant<16>();
  if (M.getTargetTriple().isAMDGPU())
    return false;
  bool Changed = false;
  for (GlobalVariable &Variable : M.globals()) {
    if (Variable.getAddressSpace() != SharedSpace)
      continue;
    Align Wanted = commonAlignment(
        Widest, M.getDataLayout().getTypeAllocSize(Variable.getValueType()));
    if (Variable.getAlign().valueOrOne() < Wanted) {
      Variable.setAlignment(Wanted);
      Changed = true;
    }
  }
  return Changed;
}
