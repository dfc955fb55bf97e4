// NVIDIA's driver places a device variable at a multiple of 256 bytes at most.
// One that asks for more gets a warning, and the optimiser must not count on
// it.

#include "device/nvptx/Passes.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;

static constexpr uint64_t MostAlignment = 256;

bool hipshot::nvptx::limitVariableAlignment(Module &M,
                                            ModuleAnalysisManager &) {
  bool Changed = false;
  for (GlobalVariable &Variable : M.globals()) {
    if (Variable.getAddressSpace() != NVPTXAS::ADDRESS_SPACE_GLOBAL ||
        Variable.getAlign().valueOrOne() <= MostAlignment)
      continue;
    M.getContext().diagnose(DiagnosticInfoGeneric(
        "NVIDIA's driver aligns the variable '" + demangle(Variable.getName()) +
            "' to only " + Twine(MostAlignment) + " bytes",
        DS_Warning));
    Variable.setAlignment(Align(MostAlignment));
    Changed = true;
  }
  return Changed;
}
