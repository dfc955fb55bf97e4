// The transformations of the SPIR-V pipeline, in the order they run. Each file
// states its rule at the top; Pipeline.cpp names them for opt.
#pragma once

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace hipshot::spirv {

/// LLVM's address spaces on spirv64.
enum AddressSpace : unsigned {
  PrivateSpace = 0,
  GlobalSpace = 1,
  ConstantSpace = 2,
  SharedSpace = 3,
  GenericSpace = 4,
};

void internalizeFunctions(llvm::Module &M);
void dispatchIndirectCalls(llvm::Module &M);
void inlineCalls(llvm::Module &M);
void pruneVariables(llvm::Module &M);

} // namespace hipshot::spirv
