#include "libraries/hipblas/Handle.h"

#include "libraries/common/StreamWork.h"

using namespace hipshot::libraries;
using namespace hipshot::libraries::blas;

hipblasStatus_t blas::callRocm(const char *Symbol,
                               std::span<const Word> Words) {
  static const VendorLibrary Rocm("hipblas", {3, 2});
  // ROCm 7 gave the _v2 routines the plain names, and dropped the old Ex ones.
  static const bool IsRenamed = !Rocm.find("hipblasGemmEx_v2");
  std::string Name = Symbol;
  if (const size_t Suffix = Name.find("_v2"); IsRenamed && Suffix != Name.npos)
    Name.erase(Suffix, 3);
  else if (IsRenamed && Name.find("Ex") != Name.npos)
    Name.clear();
  if (void *Function = Rocm.find(Name))
    return callWith<hipblasStatus_t>(Function, Words);
  if (!Rocm)
    return HIPBLAS_STATUS_NOT_INITIALIZED;
  sayOnce(std::string("ROCm's hipBLAS lacks ") + Symbol +
          "; compile with -DHIPBLAS_V2, or install ROCm 6.4");
  return HIPBLAS_STATUS_NOT_SUPPORTED;
}

hipblasStatus_t blas::callRoutine(const Routine &Called,
                                  std::span<const Word> Words,
                                  std::span<const Pointee> Pointees) {
  if (platform() == Platform::Amd)
    return callRocm(Called.Symbol, Words);
  auto *Owner = toPointer<Handle>(Words.front());
  if (!Owner)
    return HIPBLAS_STATUS_NOT_INITIALIZED;
  Call Work{};
  const hipblasStatus_t Read =
      readCall(Called, Words.subspan(1), Pointees.subspan(1), Work);
  if (Read != HIPBLAS_STATUS_SUCCESS || Work.Problems <= 0)
    return Read;
  const TracedCall Traced(Owner->Chosen.Stream, Called.Symbol);
  return Owner->run(std::move(Work));
}

static std::unique_ptr<Handle> createHandle() {
  if (platform() == Platform::Nvidia)
    return createCublasHandle();
  if (platform() == Platform::Cpu)
    return createOpenBlasHandle();
  sayNoDevice("hipBLAS");
  return nullptr;
}

hipblasStatus_t hipblasCreate(hipblasHandle_t *Result) {
  if (platform() == Platform::Amd)
    return forward(__func__, Result);
  if (!Result)
    return HIPBLAS_STATUS_HANDLE_IS_NULLPTR;
  *Result = createHandle().release();
  return *Result ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}

hipblasStatus_t hipblasDestroy(hipblasHandle_t Doomed) {
  if (platform() == Platform::Amd)
    return forward(__func__, Doomed);
  delete static_cast<Handle *>(Doomed);
  return Doomed ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
}

template <class T>
static hipblasStatus_t setSetting(const char *Symbol, hipblasHandle_t Owner,
                                  T Settings::*Setting, T Value, bool IsValid) {
  if (platform() == Platform::Amd)
    return forward(Symbol, Owner, Value);
  if (!Owner)
    return HIPBLAS_STATUS_NOT_INITIALIZED;
  if (!IsValid)
    return HIPBLAS_STATUS_INVALID_ENUM;
  static_cast<Handle *>(Owner)->Chosen.*Setting = Value;
  return HIPBLAS_STATUS_SUCCESS;
}

template <class T>
static hipblasStatus_t getSetting(const char *Symbol, hipblasHandle_t Owner,
                                  T Settings::*Setting, T *Result) {
  if (platform() == Platform::Amd)
    return forward(Symbol, Owner, Result);
  if (!Owner)
    return HIPBLAS_STATUS_NOT_INITIALIZED;
  if (!Result)
    return HIPBLAS_STATUS_INVALID_VALUE;
  *Result = static_cast<Handle *>(Owner)->Chosen.*Setting;
  return HIPBLAS_STATUS_SUCCESS;
}

#define SETTING(Name, Member, IsValid)                                         \
  hipblasStatus_t hipblasSet##Name(hipblasHandle_t Owner,                      \
                                   decltype(Settings::Member) Value) {         \
    return setSetting(__func__, Owner, &Settings::Member, Value, IsValid);     \
  }                                                                            \
  hipblasStatus_t hipblasGet##Name(hipblasHandle_t Owner,                      \
                                   decltype(Settings::Member) *Result) {       \
    return getSetting(__func__, Owner, &Settings::Member, Result);             \
  }
SETTING(Stream, Stream, true)
SETTING(PointerMode, Scalars, unsigned(Value) <= HIPBLAS_POINTER_MODE_DEVICE)
SETTING(MathMode, Math, unsigned(Value) <= HIPBLAS_TENSOR_OP_MATH)
SETTING(AtomicsMode, Atomics, unsigned(Value) <= HIPBLAS_ATOMICS_ALLOWED)
#undef SETTING

const char *hipblasStatusToString(hipblasStatus_t Status) {
  switch (Status) {
#define NAME_OF(Name)                                                          \
  case HIPBLAS_STATUS_##Name:                                                  \
    return "HIPBLAS_STATUS_" #Name;
    NAME_OF(SUCCESS)
    NAME_OF(NOT_INITIALIZED)
    NAME_OF(ALLOC_FAILED)
    NAME_OF(INVALID_VALUE)
    NAME_OF(MAPPING_ERROR)
    NAME_OF(EXECUTION_FAILED)
    NAME_OF(INTERNAL_ERROR)
    NAME_OF(NOT_SUPPORTED)
    NAME_OF(ARCH_MISMATCH)
    NAME_OF(HANDLE_IS_NULLPTR)
    NAME_OF(INVALID_ENUM)
    NAME_OF(UNKNOWN)
#undef NAME_OF
  }
  return "an unknown hipblasStatus_t";
}
