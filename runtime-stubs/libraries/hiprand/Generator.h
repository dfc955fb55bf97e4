// A hiprandGenerator_t, except on AMD, where it is ROCm's own. Its numbers are
// made on the host and copied. One thread uses it at a time.
#pragma once

#include "libraries/common/Platform.h"
#include "libraries/hiprand/Source.h"

#include <hiprand/hiprand.h>

namespace hipshot::libraries::rng {

struct Generator {
  bool isQuasi() const {
    return Bits == Flavour::Quasi32 || Bits == Flavour::Quasi64;
  }
  /// Starts the source, unless it is running.
  bool start() {
    if (!Running)
      Running = StartSource(From);
    return Running != nullptr;
  }

  std::unique_ptr<Source> (*StartSource)(const Start &);
  Flavour Bits;
  bool WritesToHost = false;
  hipStream_t Stream = nullptr;
  Start From = {};
  std::unique_ptr<Source> Running = nullptr;
};

/// Null, having said why, if ROCm's library lacks it.
void *findInRocm(const char *Symbol);

template <class... Types>
hiprandStatus_t forward(const char *Symbol, Types... Arguments) {
  return callOr(HIPRAND_STATUS_INITIALIZATION_FAILED, findInRocm(Symbol),
                Arguments...);
}

/// A whole call: on AMD it is passed on, and elsewhere Body gets the generator.
template <class Function, class... Types>
hiprandStatus_t withGenerator(const char *Symbol, Function Body,
                              hiprandGenerator_t Handle, Types... Arguments) {
  if (platform() == Platform::Amd)
    return forward(Symbol, Handle, Arguments...);
  return Handle ? Body(*reinterpret_cast<Generator *>(Handle))
                : HIPRAND_STATUS_NOT_INITIALIZED;
}

hiprandStatus_t unsupported(const std::string &Feature);

} // namespace hipshot::libraries::rng
