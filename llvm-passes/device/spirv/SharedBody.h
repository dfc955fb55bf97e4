// Lets the callers of a large function share one copy of its code.
#pragma once

namespace llvm {
class Function;
}

namespace hipshot::spirv {

/// Whether F only computes: it does not print, trap, or meet other threads.
/// Its own calls must be inlined already.
bool canShareBody(const llvm::Function &F);

/// Moves F's code into a shared body, and leaves a few instructions that call
/// it and are cheap to inline.
void shareBody(llvm::Function &F);

bool isSharedBody(const llvm::Function &F);

} // namespace hipshot::spirv
