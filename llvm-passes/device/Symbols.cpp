// The module is now the whole device program. Only the host can name its
// kernels and variables, and nothing can name its other functions.

#include "Passes.h"
#include "SymbolNames.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

bool hipshot::sealSymbols(Module &M, ModuleAnalysisManager &) {
  for (GlobalObject &Object : M.global_objects()) {
    if (Object.isDeclarationForLinker() || Object.hasLocalLinkage() ||
        Object.hasAppendingLinkage())
      continue;
    Object.setComdat(nullptr);
    auto *F = dyn_cast<Function>(&Object);
    if (F && !F->hasKernelCallingConv()) {
      F->setLinkage(GlobalValue::InternalLinkage);
      continue;
    }
    if (F)
      F->setLinkage(GlobalValue::ExternalLinkage);
    Object.setName(portableSymbolName(Object.getName()));
  }
  return true;
}
