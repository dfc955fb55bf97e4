#include "libraries/common/Elements.h"

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <algorithm>
#include <cstdint>
#include <limits>

namespace hipshot::libraries {
namespace {

template <class T> double loadAs(const void *From) {
  const T Value = *static_cast<const T *>(From);
  if constexpr (std::is_class_v<T>)
    return float(Value);
  else
    return Value;
}

template <class T> void storeAs(void *To, double Value) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_integral_v<T>)
    Value = std::clamp<double>(std::rint(Value), Limits::min(), Limits::max());
  *static_cast<T *>(To) = T(Value);
}

/// A real type and its complex twin.
struct Format {
  hipDataType Real, Complex;
  int CudaReal, CudaComplex;
  size_t Bytes;
  double (*Load)(const void *);
  void (*Store)(void *, double);
};

#define FORMAT(Name, Type, CudaReal, CudaComplex)                              \
  Format {                                                                     \
    HIP_R_##Name, HIP_C_##Name, CudaReal, CudaComplex, sizeof(Type),           \
        loadAs<Type>, storeAs<Type>                                            \
  }
constexpr Format Formats[] = {
    FORMAT(32F, float, 0, 4),    FORMAT(16F, __half, 2, 6),
    FORMAT(64F, double, 1, 5),   FORMAT(16BF, __hip_bfloat16, 14, 15),
    FORMAT(8I, int8_t, 3, 7),    FORMAT(8U, uint8_t, 8, 9),
    FORMAT(32I, int32_t, 10, 11)};
#undef FORMAT

constexpr Format Unknown = {hipDataType(), hipDataType(), -1, -1, 0,
                            nullptr,       nullptr};

const Format &formatOf(hipDataType Type) {
  for (const Format &Each : Formats)
    if (Each.Real == Type || Each.Complex == Type)
      return Each;
  return Unknown;
}

} // namespace

bool isComplex(hipDataType Type) { return formatOf(Type).Complex == Type; }

size_t bytesOf(hipDataType Type) {
  return formatOf(Type).Bytes * (isComplex(Type) ? 2 : 1);
}

hipDataType realPartOf(hipDataType Type) {
  return isComplex(Type) ? formatOf(Type).Real : Type;
}

int toCuda(hipDataType Type) {
  return isComplex(Type) ? formatOf(Type).CudaComplex : formatOf(Type).CudaReal;
}

std::complex<double> loadElement(hipDataType Type, const void *From) {
  const Format &Parts = formatOf(Type);
  const void *Imaginary = static_cast<const char *>(From) + Parts.Bytes;
  return {Parts.Load(From), Type == Parts.Complex ? Parts.Load(Imaginary) : 0};
}

void storeElement(hipDataType Type, void *To, std::complex<double> Value) {
  const Format &Parts = formatOf(Type);
  Parts.Store(To, Value.real());
  if (Type == Parts.Complex)
    Parts.Store(static_cast<char *>(To) + Parts.Bytes, Value.imag());
}

} // namespace hipshot::libraries
