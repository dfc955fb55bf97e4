// A hipsparseHandle_t, except on AMD, where it is ROCm's own. One thread uses
// it at a time. Descriptors are those of the library that serves the device.
#pragma once

#include "libraries/common/Platform.h"

#include <hipsparse/hipsparse.h>

#include <string_view>

namespace hipshot::libraries::sparse {

struct Handle {
  hipStream_t Stream = nullptr;
  hipsparsePointerMode_t Scalars = HIPSPARSE_POINTER_MODE_HOST;
  /// cuSPARSE's.
  void *Native = nullptr;
};

struct Function {
  const char *Symbol;
  bool TakesHandle;

  std::string_view name() const {
    return std::string_view(Symbol).substr(std::size("hipsparse") - 1);
  }
};

/// Gives null, and says why, off AMD or if ROCm's library lacks it.
void *findInRocm(const char *Symbol);

/// A whole call of a function of Functions.def.
hipsparseStatus_t callFunction(const Function &Called, std::span<Word> Words);

hipsparseStatus_t startCusparse(Handle &Owner);
void stopCusparse(Handle &Owner);
/// By row and then column, or for CSC by column and then row. On NVIDIA only.
hipsparseStatus_t sortElements(Handle &Owner, hipsparseSpMatDescr_t Matrix);
/// In these two, a handle is not null.
hipsparseStatus_t callCusparse(const Function &Called, std::span<Word> Words);
hipsparseStatus_t callOnCpu(const Function &Called, std::span<Word> Words);

} // namespace hipshot::libraries::sparse
