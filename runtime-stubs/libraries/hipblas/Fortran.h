// Solving one problem with OpenBLAS, on the calling thread.
#pragma once

#include "libraries/hipblas/Call.h"

#include <functional>

namespace hipshot::libraries::blas {

const VendorLibrary &openBlas();

using Solver = std::function<void(Call &Problem)>;

/// Empty if OpenBLAS cannot solve Work's problems.
Solver findSolver(const Call &Work);

} // namespace hipshot::libraries::blas
