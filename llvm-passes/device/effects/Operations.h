// What single instructions mean to other threads, on any target.
#pragma once

#include "device/Target.h"

#include "llvm/ADT/SetVector.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace hipshot {

CallKind classifyCall(const llvm::CallBase &Call);

enum class Ordering { None, WithinBlock, BeyondBlock };

/// How far I, a fence, barrier or acquire, makes other threads' writes visible.
Ordering acquiredOrdering(const llvm::Instruction &I);

/// Also true of a target's own intrinsics that write, which may be atomics.
bool mayBeAtomic(const llvm::Instruction &I);

/// Root, then the functions that it calls directly or through them.
llvm::SetVector<llvm::Function *> reachableFunctions(llvm::Function &Root);

bool hasRecursion(llvm::Function &Root);

} // namespace hipshot
