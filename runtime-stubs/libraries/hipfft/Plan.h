// A hipfftHandle, except on AMD, where it is ROCm's own. One thread uses it at
// a time.
#pragma once

#include <hipfft/hipfft.h>

#include <memory>
#include <vector>

namespace hipshot::libraries::fft {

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

} // namespace hipshot::libraries::fft
