#include "device/Target.h"

#include "device/amdgpu/Target.h"
#include "device/nvptx/Target.h"
#include "device/spirv/Target.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

ArrayRef<const Target *> hipshot::allTargets() {
  static constexpr const Target *Targets[] = {
      &amdgpu::Description, &nvptx::Description, &spirv::Description};
  return Targets;
}

const Target *hipshot::findTarget(const Module &M) {
  const Triple &Platform = M.getTargetTriple();
  if (Platform.isAMDGCN())
    return &amdgpu::Description;
  if (Platform.isNVPTX())
    return &nvptx::Description;
  if (Platform.isSPIRV())
    return &spirv::Description;
  return nullptr;
}

SmallVector<Function *> hipshot::generalKernels(Module &M) {
  SmallVector<Function *> Kernels;
  for (Function &F : M)
    if (F.hasKernelCallingConv() && !F.isDeclaration() &&
        !F.hasFnAttribute(VariantAttribute))
      Kernels.push_back(&F);
  return Kernels;
}
