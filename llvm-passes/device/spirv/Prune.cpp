// Drops what only the earlier tools needed: the lists that keep symbols alive,
// and then every variable that no kernel uses. Variables become internal, since
// nothing links against a module.
#include "device/spirv/Passes.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

void hipshot::spirv::pruneVariables(Module &M) {
  removeFromUsedLists(M, [](Constant *) { return true; });
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    Variable.setComdat(nullptr);
    Variable.removeDeadConstantUsers();
    if (Variable.use_empty())
      Variable.eraseFromParent();
    else if (Variable.hasInitializer())
      Variable.setLinkage(GlobalValue::InternalLinkage);
  }
}
