#pragma once

#include "device/wave/Model.h"
#include "device/wave/Overlap.h"

namespace hipshot::wave {

/// Adds to Wanted a meeting between every two accesses that conflict and that
/// nothing orders yet.
void planMeetings(llvm::ArrayRef<Access> Accesses, const Branches &Flow,
                  Overlaps &Pairs, Plan &Wanted);

} // namespace hipshot::wave
