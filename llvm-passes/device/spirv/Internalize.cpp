// A module is a whole program, entered only through its kernels. Every other
// function becomes internal and loses whatever pins it in place, so that code
// which no kernel reaches is removed before it can cause an error.
#include "device/spirv/Passes.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

void hipshot::spirv::internalizeFunctions(Module &M) {
  if (GlobalVariable *Annotations = M.getNamedGlobal("llvm.global.annotations"))
    Annotations->eraseFromParent();
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
  removeFromUsedLists(M, [](Constant *C) { return isa<Function>(C); });

  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    F.setComdat(nullptr);
    F.removeFnAttr(Attribute::OptimizeNone);
    F.setLinkage(F.getCallingConv() == CallingConv::SPIR_KERNEL
                     ? GlobalValue::ExternalLinkage
                     : GlobalValue::InternalLinkage);
  }
}
