#include "KernelLayout.h"
#include "Passes.h"
#include "device/ModuleFacts.h"
#include "device/Target.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

bool hipshot::recordFacts(Module &M, ModuleAnalysisManager &) {
  ImageFacts Facts;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.isExternallyInitialized() && !Variable.isDeclaration())
      Facts.Variables.push_back(
          {Variable.getName().str(),
           M.getDataLayout().getTypeAllocSize(Variable.getValueType())});
  for (Function *Kernel : generalKernels(M)) {
    KernelLayout Layout = getLayout(*Kernel);
    KernelFacts &Entry = Facts.Kernels.emplace_back();
    Entry.Name = Kernel->getName();
    Entry.BlockSize = Layout.blockSize();
    Entry.LayoutHash = Layout.Hash;
    Entry.Arguments = Layout.slots();
    Entry.MaxBlockThreads = Layout.MaxBlockThreads;
  }
  writeFacts(M, Facts);
  return true;
}
