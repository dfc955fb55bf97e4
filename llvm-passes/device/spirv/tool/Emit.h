// From checked LLVM IR to SPIR-V words, and what SPIRV-Tools does with them.
#pragma once

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <vector>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace hipshot::spirv {

using Words = std::vector<uint32_t>;

std::unique_ptr<llvm::TargetMachine> createTargetMachine();

/// Emits with LLVM's own backend, which consumes the module.
Words emitWithBackend(llvm::Module &M, llvm::TargetMachine &Machine);

/// Emits with the llvm-spirv program at Path, which must match our LLVM.
llvm::Expected<Words> emitWithTranslator(llvm::Module &M, llvm::StringRef Path);

llvm::Error validate(const Words &Binary);

/// The text of a valid module.
std::string disassemble(const Words &Binary);

Words toWords(llvm::StringRef Bytes);

} // namespace hipshot::spirv
