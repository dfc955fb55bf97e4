// Lets the callers of a large function share one copy of its code.
#pragma once

namespace llvm {
class Function;
class Instruction;
} // namespace llvm

namespace hipshot::spirv {

/// Whether I does not print, trap, or meet other threads. The same must hold
/// for a function that it calls.
bool onlyComputes(const llvm::Instruction &I);

/// Judges F's own code, and not that of its callees.
bool canShareBody(const llvm::Function &F);

/// Moves F's code into a shared body, and leaves a few instructions that call
/// it and are cheap to inline. F's own calls must be inlined already.
void shareBody(llvm::Function &F);

bool isSharedBody(const llvm::Function &F);

} // namespace hipshot::spirv
