// Lets the callers of a large function share one copy of its code.
#pragma once

namespace llvm {
class Function;
} // namespace llvm

namespace hipshot::spirv {

/// Whether F's own code only computes: it does not print, trap, or meet other
/// threads. The same must hold for the functions that it calls.
bool canShareBody(const llvm::Function &F);

/// Moves F's code into a shared body, and leaves a few instructions that call
/// it and are cheap to inline. F's own calls must be inlined already.
void shareBody(llvm::Function &F);

bool isSharedBody(const llvm::Function &F);

} // namespace hipshot::spirv
