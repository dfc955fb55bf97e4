// A hipblasHandle_t, except on AMD, where it is ROCm's own. One thread uses it
// at a time.
#pragma once

#include "libraries/hipblas/Call.h"

#include <memory>

namespace hipshot::libraries::blas {

struct Settings {
  hipStream_t Stream = nullptr;
  hipblasPointerMode_t Scalars = HIPBLAS_POINTER_MODE_HOST;
  hipblasMath_t Math = HIPBLAS_DEFAULT_MATH;
  hipblasAtomicsMode_t Atomics = HIPBLAS_ATOMICS_NOT_ALLOWED;
};

class Handle {
public:
  virtual ~Handle() = default;

  /// Work is valid, and has at least one problem.
  virtual hipblasStatus_t run(Call Work) = 0;

  Settings Chosen;
};

/// Each gives null, and says why, if its library cannot be used.
std::unique_ptr<Handle> createCublasHandle();
std::unique_ptr<Handle> createOpenBlasHandle();

/// Passes a call on to ROCm's library.
hipblasStatus_t callRocm(const char *Symbol, std::span<const Word> Words);

template <class... Types>
hipblasStatus_t forward(const char *Symbol, Types... Arguments) {
  return callRocm(Symbol, std::array{toWord(Arguments)...});
}

/// A whole call of a routine. The first word is the handle.
hipblasStatus_t callRoutine(const Routine &Called, std::span<const Word> Words,
                            std::span<const Pointee> Pointees);

} // namespace hipshot::libraries::blas
