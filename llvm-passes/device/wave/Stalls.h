// Where lanes must not be made to wait for each other. A lane in a loop that
// polls may be waiting for another lane of its own wave, as for a lock. That
// hangs an AMD GPU, but not one whose lanes run independently.
#pragma once

#include "device/wave/Branches.h"
#include "device/wave/Model.h"

#include "llvm/IR/PassManager.h"

namespace hipshot::wave {

class Flattener;

/// Fills in Wanted's NoWaiting and Polls.
void findStalls(llvm::Function &F, const Branches &Flow,
                const Flattener &Functions,
                llvm::FunctionAnalysisManager &Analyses, Plan &Wanted);

using InstructionSet = llvm::DenseSet<const llvm::Instruction *>;

/// Starts and all that may follow them, up to and with those that Stops picks.
InstructionSet
reachForward(llvm::ArrayRef<const llvm::Instruction *> Starts,
             llvm::function_ref<bool(const llvm::Instruction &)> Stops);

} // namespace hipshot::wave
