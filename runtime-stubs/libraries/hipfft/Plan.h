// A hipfftHandle, except on AMD, where it is ROCm's own. One thread uses it at
// a time.
#pragma once

#include "libraries/common/Platform.h"

#include <hipfft/hipfftXt.h>

#include <memory>
#include <vector>

namespace hipshot::libraries::fft {

struct Kind {
  hipfftType Type;
  hipDataType Input, Output;
  const char *Function;
  /// 0 if each call chooses.
  int Direction;
};

inline constexpr Kind Kinds[] = {
    {HIPFFT_R2C, HIP_R_32F, HIP_C_32F, "hipfftExecR2C", HIPFFT_FORWARD},
    {HIPFFT_C2R, HIP_C_32F, HIP_R_32F, "hipfftExecC2R", HIPFFT_BACKWARD},
    {HIPFFT_C2C, HIP_C_32F, HIP_C_32F, "hipfftExecC2C", 0},
    {HIPFFT_D2Z, HIP_R_64F, HIP_C_64F, "hipfftExecD2Z", HIPFFT_FORWARD},
    {HIPFFT_Z2D, HIP_C_64F, HIP_R_64F, "hipfftExecZ2D", HIPFFT_BACKWARD},
    {HIPFFT_Z2Z, HIP_C_64F, HIP_C_64F, "hipfftExecZ2Z", 0}};

/// Where the input's or the output's elements are.
struct Layout {
  /// The sizes of the array that holds them. If there are none, they are packed
  /// and the rest has no meaning.
  std::vector<long long> Embedding;
  long long Stride = 1, Distance = 0;
};

struct Transform {
  /// One to three, of which the last changes fastest.
  std::vector<long long> Sizes;
  Layout In, Out;
  hipfftType Type = HIPFFT_C2C;
  long long Batch = 1;
};

class Plan {
public:
  virtual ~Plan() = default;

  /// Wanted is valid. Sets WorkBytes.
  virtual hipfftResult prepare(Transform Wanted) = 0;
  /// Function is such as hipfftExecC2C.
  virtual hipfftResult run(const char *Function, void *In, void *Out,
                           int Direction) = 0;
  virtual hipfftResult setAutoAllocation(bool Allocates) = 0;
  virtual hipfftResult setWorkArea(void *Area) = 0;

  hipStream_t Stream = nullptr;
  /// 0 until it is prepared.
  int Type = 0;
  size_t WorkBytes = 0;
};

/// Each gives null, and says why, if its library cannot be used.
std::unique_ptr<Plan> createCufftPlan();
std::unique_ptr<Plan> createKissPlan();

/// Null, having said why, if ROCm's library lacks it.
void *findInRocm(const char *Symbol);

template <class... Types>
hipfftResult forward(const char *Symbol, Types... Arguments) {
  return callOr(HIPFFT_SETUP_FAILED, findInRocm(Symbol), Arguments...);
}

} // namespace hipshot::libraries::fft
