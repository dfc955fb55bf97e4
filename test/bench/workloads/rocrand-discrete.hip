// Samples a discrete distribution through rocRAND's device API and compares
// every sample with the same generator run on the host. rocRAND has no
// __restrict__ on the handle, so any hoisting of its loads is the compiler's.
#include "../../programs/cases/check.h"

#include <rocrand/rocrand_kernel.h>

constexpr unsigned Threads = 4096, Draws = 64, Outcomes = 100, Seed = 2026;

__host__ __device__ inline void draw(unsigned thread,
                                     rocrand_discrete_distribution distribution,
                                     unsigned *out) {
  rocrand_state_philox4x32_10 state;
  rocrand_init(Seed, thread, 0, &state);
  for (unsigned n = 0; n < Draws; ++n)
    out[n * Threads + thread] = rocrand_discrete(&state, distribution);
}

__global__ void sample(rocrand_discrete_distribution distribution,
                       unsigned *out) {
  draw(blockIdx.x * blockDim.x + threadIdx.x, distribution, out);
}

int main() {
  Values alias(Outcomes);
  std::vector<double> probability(Outcomes);
  for (unsigned i = 0; i < Outcomes; ++i) {
    alias[i] = i * 37 % Outcomes;
    probability[i] = (i % 16 + 1) / 16.0;
  }
  rocrand_discrete_distribution_st onHost{};
  onHost.size = Outcomes;
  onHost.offset = 5;
  onHost.alias = alias.data();
  onHost.probability = probability.data();

  DeviceArray<unsigned> deviceAlias(alias), out(Threads * Draws);
  DeviceArray<double> deviceProbability(probability);
  rocrand_discrete_distribution_st onDevice = onHost;
  onDevice.alias = deviceAlias.get();
  onDevice.probability = deviceProbability.get();
  DeviceArray<rocrand_discrete_distribution_st> distribution(
      std::vector{onDevice});

  sample<<<Threads / 256, 256>>>(distribution.get(), out.get());
  Values want(Threads * Draws);
  for (unsigned thread = 0; thread < Threads; ++thread)
    draw(thread, &onHost, want.data());
  expectEqual("samples", out.read(), want);
  return finish();
}
