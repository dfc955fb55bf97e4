// The passes that give SPIR-V kernels their interface, in the order that they
// run. Each file states its rule. All calls have been inlined into the kernels.
#pragma once

#include "device/spirv/Passes.h"

#include "llvm/IR/Module.h"

namespace hipshot::spirv {

void copyModifiedArguments(llvm::Module &M);
void provideStacks(llvm::Module &M);
void lowerServices(llvm::Module &M);
void addSerialForms(llvm::Module &M);
void predicatePoints(llvm::Module &M);
void lowerSynchronization(llvm::Module &M);
void linkSupportLibrary(llvm::Module &M);
void placeVariables(llvm::Module &M);
void packParameters(llvm::Module &M);

/// Stands for the segment's address between the last two passes.
inline constexpr llvm::StringLiteral SegmentSymbol = "__hipshot_segment";

/// What every driver gives the argument block.
inline constexpr llvm::Align ParameterAlignment = llvm::Align::Constant<8>();

inline llvm::SmallVector<llvm::Function *> kernelsOf(llvm::Module &M) {
  llvm::SmallVector<llvm::Function *> Kernels;
  for (llvm::Function &F : M)
    if (F.getCallingConv() == llvm::CallingConv::SPIR_KERNEL && !F.empty())
      Kernels.push_back(&F);
  return Kernels;
}

} // namespace hipshot::spirv
