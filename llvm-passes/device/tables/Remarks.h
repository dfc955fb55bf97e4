// What -Rpass and -Rpass-missed print for hipshot-tables and
// hipshot-specialize.
#pragma once

#include "KernelLayout.h"

#include "llvm/ADT/Twine.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace hipshot {

void remarkTable(const llvm::Function &Kernel, const PointerLayout &Table);
void remarkNotTable(const llvm::Function &Kernel, const PointerLayout &Pointer,
                    const llvm::Instruction &At, llvm::StringRef Reason);
void remarkObstacle(const llvm::Function &Kernel, const llvm::Instruction &At,
                    llvm::StringRef Reason);

/// For -Rpass-analysis: nothing stands in the way, and nothing is to be gained.
void remarkNeedless(const llvm::Function &Kernel, llvm::StringRef Reason);

void remarkSpecialised(const llvm::Function &Kernel, llvm::StringRef Assumed);
void remarkNotSpecialised(const llvm::Function &Kernel, llvm::StringRef Reason);

} // namespace hipshot
