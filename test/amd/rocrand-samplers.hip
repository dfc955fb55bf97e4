// rocRAND's two discrete samplers, for table-figures.py. Its pseudorandom
// generators use the alias method, and its quasirandom ones bisect a CDF.
#include <rocrand/rocrand_kernel.h>

template <class State>
__device__ void drawAll(State *States, rocrand_discrete_distribution From,
                        unsigned *Out, unsigned Count) {
  const unsigned Thread = blockIdx.x * blockDim.x + threadIdx.x;
  State Own = States[Thread];
  for (unsigned Index = Thread; Index < Count; Index += gridDim.x * blockDim.x)
    Out[Index] = rocrand_discrete(&Own, From);
  States[Thread] = Own;
}

__global__ void rocrandAlias(rocrand_state_xorwow *States,
                             rocrand_discrete_distribution From, unsigned *Out,
                             unsigned Count) {
  drawAll(States, From, Out, Count);
}

__global__ void rocrandCdf(rocrand_state_sobol32 *States,
                           rocrand_discrete_distribution From, unsigned *Out,
                           unsigned Count) {
  drawAll(States, From, Out, Count);
}
