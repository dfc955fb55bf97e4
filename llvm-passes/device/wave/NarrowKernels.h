// In `Cells[threadIdx.y * 16 + threadIdx.x]` two lanes share a cell only if the
// block is more than 16 threads wide, which it seldom is. So a kernel whose
// addresses suggest a width gets a second body, with only the meetings that a
// block of just that width needs, and chooses between the two as it starts.
#pragma once

#include "device/wave/IndexForms.h"
#include "device/wave/Model.h"
#include "device/wave/SharedAccesses.h"

namespace hipshot::wave {

/// General assumes no width. InAnyCase is Wanted without the meetings between
/// accesses. Returns whether F changed, in which case Flow and Divergent are
/// out of date.
bool copyNarrowKernel(llvm::Function &F, const Branches &Flow,
                      const llvm::DenseSet<const llvm::Value *> &Divergent,
                      IndexForms &General, llvm::ArrayRef<Access> Accesses,
                      const Plan &InAnyCase, Plan &Wanted);

} // namespace hipshot::wave
