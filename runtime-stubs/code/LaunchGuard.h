// Decides at each launch whether it has the shape and the arguments that a
// specialised variant was compiled for. It keeps no state.
#pragma once

#include "abi/ImageFacts.h"
#include "contract/Commands.h"

namespace hipshot {

inline Extents toExtents(Dim3 Size) { return {Size.X, Size.Y, Size.Z}; }

bool meets(const LaunchFacts &Assumed, const LaunchShape &Shape,
           const void *Arguments);

/// Why not, in words for the user. Empty if it does.
std::string explainMiss(const LaunchFacts &Assumed, const LaunchShape &Shape,
                        const void *Arguments);

} // namespace hipshot
