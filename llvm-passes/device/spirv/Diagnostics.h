// Errors for what SPIR-V cannot express. Each one fails the compile.
#pragma once

namespace llvm {
class Function;
class Instruction;
class Twine;
} // namespace llvm

namespace hipshot::spirv {

/// Reports at the instruction's line, with a note for each inlined call.
void reportUnsupported(const llvm::Instruction &I, const llvm::Twine &Message);
void reportUnsupported(const llvm::Function &F, const llvm::Twine &Message);

} // namespace hipshot::spirv
