// AMD's HIP runtime, opened at run time and never closed. Hipshot's own headers
// describe it, since they have its ABI. Thread-safe once opened.
#pragma once

#include "support/Status.h"

#include <hip/hip_runtime_api.h>

namespace hipshot::amd {

/// Opens libamdhip64 6 or 7 once, and finds every function in Symbols.def.
Status openLibrary();

/// The file that was opened.
std::string libraryPath();

/// Whether the library made this stream, and has not destroyed it. Most of HIP
/// 7's functions follow a handle without looking it up.
bool isLiveStream(hipStream_t Stream);

Status describeFailure(const char *Function, hipError_t Code);

template <class... Parameters> struct LibraryFunction {
  const char *Name;
  hipError_t (*Address)(Parameters...) = nullptr;

  Status operator()(Parameters... Arguments) const {
    hipError_t Code = Address(Arguments...);
    return Code == hipSuccess ? Status() : describeFailure(Name, Code);
  }
};

struct Library {
#define AMD_FUNCTION(Name, ...) LibraryFunction<__VA_ARGS__> Name{"hip" #Name};
#include "backends/hip/Symbols.def"
};

extern constinit Library Amd;

/// Makes a device the library's current one for a while. Other clients, such
/// as hipBLAS, then find the one that the program chose.
class DeviceScope {
public:
  explicit DeviceScope(int Ordinal);
  DeviceScope(const DeviceScope &) = delete;
  ~DeviceScope();

private:
  int Restored = -1;
};

} // namespace hipshot::amd
