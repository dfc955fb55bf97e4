#pragma once

#include "llvm/ADT/StringRef.h"

namespace llvm {
class LLVMContext;
class Module;
class TargetMachine;
} // namespace llvm

namespace hipshot::spirv {

/// Prints the context's errors as a compiler does, each one once.
void printDiagnostics(llvm::LLVMContext &Context);

/// Runs one stage of Pipeline.h. False if it reported an error.
[[nodiscard]] bool runStage(llvm::StringRef Stage, llvm::Module &M,
                            llvm::TargetMachine &Machine);

} // namespace hipshot::spirv
