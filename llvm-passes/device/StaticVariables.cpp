// Under -fgpu-rdc, Clang adds ".static.ID" to the name of a file's own variable
// once host code has named it. Kernels that it compiled before then refer to
// the plain name. This pass makes the two one variable again.

#include "Passes.h"

#include "llvm/IR/Module.h"

using namespace llvm;

bool hipshot::joinStaticVariables(Module &M, ModuleAnalysisManager &) {
  bool Changed = false;
  for (GlobalVariable &Renamed : M.globals()) {
    auto [PlainName, Id] = Renamed.getName().rsplit(".static.");
    GlobalVariable *Plain = Id.empty() ? nullptr : M.getNamedGlobal(PlainName);
    if (Plain && !Renamed.isDeclaration()) {
      Plain->replaceAllUsesWith(&Renamed);
      Changed = true;
    }
  }
  return Changed;
}
