#include "device/spirv/Diagnostics.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

void hipshot::spirv::reportUnsupported(const Instruction &I,
                                       const Twine &Message) {
  const Function &F = *I.getFunction();
  const DILocation *Location = I.getDebugLoc();
  if (!Location)
    return reportUnsupported(F, Message);
  F.getContext().diagnose(
      DiagnosticInfoUnsupported(F, Message, I.getDebugLoc()));
  while ((Location = Location->getInlinedAt()))
    F.getContext().diagnose(DiagnosticInfoUnsupported(
        F, "called from here", DebugLoc(Location), DS_Note));
}

void hipshot::spirv::reportUnsupported(const Function &F,
                                       const Twine &Message) {
  F.getContext().diagnose(
      DiagnosticInfoUnsupported(F, Message, F.getSubprogram()));
}
