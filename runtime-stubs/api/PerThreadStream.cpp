// Code compiled with -fgpu-default-stream=per-thread calls a twin, named with
// the suffix _spt, of each function that may use the default stream. Reading
// the public headers under the macro below defines all the twins.
#include <hipshot/api/types.h>

#include <utility>

namespace {

thread_local hipStream_t DefaultStream = nullptr;

template <auto Function> struct Twin;

template <class... Parameters, hipError_t (*Function)(Parameters...)>
struct Twin<Function> {
  static hipError_t call(Parameters... Arguments) {
    hipStream_t Outer = std::exchange(DefaultStream, hipStreamPerThread);
    hipError_t Result = Function(Arguments...);
    DefaultStream = Outer;
    return Result;
  }
};

} // namespace

// An ifunc gives the template's instance a C name.
#undef HIPSHOT_STREAM_API
#define HIPSHOT_STREAM_API(Name, ...)                                          \
  HIPSHOT_API(Name, __VA_ARGS__);                                              \
  extern "C" auto *Name##Resolver() { return &Twin<&Name>::call; }             \
  extern "C" decltype(Name) Name##Twin HIPSHOT_SYMBOL(#Name "_spt")            \
      __attribute__((ifunc(#Name "Resolver")))

#include "api/Entry.h"

#include <hipshot/api/extensions.h>
#include <hipshot/interop.h>
#include <hipshot/profiler.h>

hipStream_t hipshot::resolveDefaultStream(hipStream_t Handle) {
  return Handle ? Handle : DefaultStream;
}
