// Under -fgpu-rdc, Clang adds ".static.ID" to the name of a file's own variable
// once host code has named it. Kernels that it compiled before then refer to
// the plain name. This pass makes the two one variable again.

#include "Passes.h"

#include "llvm/IR/Module.h"

using namespace llvm;

bool hipshot::joinStaticVariables(Module &M, ModuleAnalysisManager &) {
  // Once files are linked, the plain name may be another file's variable.
  constexpr StringLiteral Done = "hipshot.static_variables_joined";
  if (M.getNamedMetadata(Done))
    return false;
  bool Changed = false;
  for (GlobalVariable &Renamed : M.globals()) {
    auto [PlainName, Id] = Renamed.getName().rsplit(".static.");
    if (Id.empty() || Renamed.isDeclaration())
      continue;
    if (GlobalVariable *Plain = M.getNamedGlobal(PlainName))
      Plain->replaceAllUsesWith(&Renamed);
    M.getOrInsertNamedMetadata(Done);
    Changed = true;
  }
  return Changed;
}
