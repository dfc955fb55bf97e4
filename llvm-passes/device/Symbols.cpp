// The module is now the whole device program. Only the host can name its
// kernels and variables, and nothing can name its other functions. No library
// will follow, so the C++ runtime's fillers for vtables are defined here.

#include "Passes.h"
#include "SymbolNames.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-seal-symbols"

STATISTIC(NumHidden, "Number of functions hidden");

static void defineAsTrap(Function &F) {
  IRBuilder<> Builder(BasicBlock::Create(F.getContext(), "", &F));
  Builder.CreateIntrinsic(Intrinsic::trap, {});
  Builder.CreateUnreachable();
}

bool hipshot::sealSymbols(Module &M, ModuleAnalysisManager &) {
  for (StringRef Name : {"__cxa_pure_virtual", "__cxa_deleted_virtual"})
    if (Function *F = M.getFunction(Name); F && F->isDeclaration())
      defineAsTrap(*F);
  for (GlobalObject &Object : M.global_objects()) {
    if (Object.isDeclarationForLinker() || Object.hasLocalLinkage() ||
        Object.hasAppendingLinkage())
      continue;
    Object.setComdat(nullptr);
    auto *F = dyn_cast<Function>(&Object);
    if (F && !F->hasKernelCallingConv()) {
      ++NumHidden;
      F->setLinkage(GlobalValue::InternalLinkage);
      continue;
    }
    if (F)
      F->setLinkage(GlobalValue::ExternalLinkage);
    Object.setName(portableSymbolName(Object.getName()));
  }
  return true;
}

#undef DEBUG_TYPE
