// The way from Clang's spirv64 bitcode to the subset that we emit.
#pragma once

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace hipshot::spirv {

/// Names each pass, and the three stages that run in this order:
///   hipshot-spirv-flatten    leaves only kernels, with no calls between them
///   hipshot-spirv-abi        fits the kernels to the OpenCL backend
///   hipshot-spirv-legalize   reduces the IR to the subset, and checks it
void registerSpirvPasses(llvm::PassBuilder &Builder);

} // namespace hipshot::spirv
