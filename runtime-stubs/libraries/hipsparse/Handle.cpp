#include "libraries/hipsparse/Handle.h"

#include "libraries/common/StreamWork.h"

#include <memory>

using namespace hipshot::libraries;
using namespace hipshot::libraries::sparse;

static const VendorLibrary &rocm() {
  static const VendorLibrary Library("hipsparse", {4, 1});
  return Library;
}

void *sparse::findInRocm(const char *Symbol) {
  if (platform() == Platform::Amd)
    return rocm().require(Symbol);
  sayUnsupported(Symbol);
  return nullptr;
}

static hipsparseStatus_t callRocm(const char *Symbol,
                                  std::span<const Word> Words) {
  if (void *Found = findInRocm(Symbol))
    return callWith<hipsparseStatus_t>(Found, Words);
  return rocm() ? HIPSPARSE_STATUS_NOT_SUPPORTED
                : HIPSPARSE_STATUS_NOT_INITIALIZED;
}

static hipsparseStatus_t callHere(const Function &Called,
                                  std::span<Word> Words) {
  return platform() == Platform::Nvidia ? callCusparse(Called, Words)
                                        : callOnCpu(Called, Words);
}

hipsparseStatus_t sparse::callFunction(const Function &Called,
                                       std::span<Word> Words) {
  if (platform() == Platform::Amd)
    return callRocm(Called.Symbol, Words);
  if (!Called.TakesHandle)
    return callHere(Called, Words);
  if (Words.front() == 0)
    return HIPSPARSE_STATUS_INVALID_VALUE;
  const TracedCall Traced(toPointer<Handle>(Words.front())->Stream,
                          Called.Symbol);
  return callHere(Called, Words);
}

/// A whole call that on AMD is passed on. Elsewhere Body gets the handle, and
/// returns whether the arguments are valid.
template <class Body, class... Types>
static hipsparseStatus_t withHandle(const char *Symbol, Body Run, void *Given,
                                    Types... Arguments) {
  if (platform() == Platform::Amd)
    return callRocm(Symbol, std::array{toWord(Given), toWord(Arguments)...});
  return Given && Run(*static_cast<Handle *>(Given))
             ? HIPSPARSE_STATUS_SUCCESS
             : HIPSPARSE_STATUS_INVALID_VALUE;
}

template <class T> static bool store(T *To, T Value) {
  if (To)
    *To = Value;
  return To;
}

hipsparseStatus_t hipsparseCreate(hipsparseHandle_t *Result) {
  if (platform() == Platform::Amd)
    return callRocm(__func__, std::array{toWord(Result)});
  if (!Result)
    return HIPSPARSE_STATUS_INVALID_VALUE;
  auto Made = std::make_unique<Handle>();
  if (platform() == Platform::Nvidia) {
    if (const hipsparseStatus_t Started = startCusparse(*Made))
      return Started;
  } else if (platform() != Platform::Cpu) {
    sayNoDevice("hipSPARSE");
    return HIPSPARSE_STATUS_NOT_INITIALIZED;
  }
  *Result = Made.release();
  return HIPSPARSE_STATUS_SUCCESS;
}

hipsparseStatus_t hipsparseDestroy(hipsparseHandle_t Given) {
  auto Destroy = [](Handle &Doomed) {
    if (Doomed.Native)
      stopCusparse(Doomed);
    delete &Doomed;
    return true;
  };
  return withHandle(__func__, Destroy, Given);
}

hipsparseStatus_t hipsparseSetStream(hipsparseHandle_t Given,
                                     hipStream_t Stream) {
  auto Set = [&](Handle &Found) { return store(&Found.Stream, Stream); };
  return withHandle(__func__, Set, Given, Stream);
}

hipsparseStatus_t hipsparseGetStream(hipsparseHandle_t Given,
                                     hipStream_t *Stream) {
  auto Get = [&](Handle &Found) { return store(Stream, Found.Stream); };
  return withHandle(__func__, Get, Given, Stream);
}

hipsparseStatus_t hipsparseSetPointerMode(hipsparseHandle_t Given,
                                          hipsparsePointerMode_t Mode) {
  auto Set = [&](Handle &Found) {
    return unsigned(Mode) <= HIPSPARSE_POINTER_MODE_DEVICE &&
           store(&Found.Scalars, Mode);
  };
  return withHandle(__func__, Set, Given, Mode);
}

hipsparseStatus_t hipsparseGetPointerMode(hipsparseHandle_t Given,
                                          hipsparsePointerMode_t *Mode) {
  auto Get = [&](Handle &Found) { return store(Mode, Found.Scalars); };
  return withHandle(__func__, Get, Given, Mode);
}

hipsparseStatus_t hipsparseGetVersion(hipsparseHandle_t Given, int *Version) {
  auto Get = [&](Handle &) {
    return store(Version, hipsparseVersionMajor * 100000 +
                              hipsparseVersionMinor * 100 +
                              hipsparseVersionPatch);
  };
  return withHandle(__func__, Get, Given, Version);
}

const char *hipsparseGetErrorName(hipsparseStatus_t Status) {
  switch (Status) {
#define NAME_OF(Name)                                                          \
  case HIPSPARSE_STATUS_##Name:                                                \
    return "HIPSPARSE_STATUS_" #Name;
    NAME_OF(SUCCESS)
    NAME_OF(NOT_INITIALIZED)
    NAME_OF(ALLOC_FAILED)
    NAME_OF(INVALID_VALUE)
    NAME_OF(ARCH_MISMATCH)
    NAME_OF(MAPPING_ERROR)
    NAME_OF(EXECUTION_FAILED)
    NAME_OF(INTERNAL_ERROR)
    NAME_OF(MATRIX_TYPE_NOT_SUPPORTED)
    NAME_OF(ZERO_PIVOT)
    NAME_OF(NOT_SUPPORTED)
    NAME_OF(INSUFFICIENT_RESOURCES)
#undef NAME_OF
  }
  return "an unknown hipsparseStatus_t";
}

const char *hipsparseGetErrorString(hipsparseStatus_t Status) {
  return hipsparseGetErrorName(Status);
}
