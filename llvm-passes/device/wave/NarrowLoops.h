// A loop that gives each row of threads a cell of its own, as in
// `Sums[threadIdx.y] += Value`, needs meetings only if a row has several
// threads. Where meetings are costly, such a loop gets a copy without them,
// which runs if the block is one thread wide.
#pragma once

#include "device/wave/Model.h"
#include "device/wave/SharedAccesses.h"

namespace hipshot::wave {

/// Returns whether F changed, in which case Flow and Divergent are out of date.
bool copyNarrowLoops(llvm::Function &F, const Branches &Flow,
                     const llvm::DenseSet<const llvm::Value *> &Divergent,
                     llvm::ArrayRef<Access> Accesses,
                     const Flattener &Functions, Plan &Wanted);

} // namespace hipshot::wave
