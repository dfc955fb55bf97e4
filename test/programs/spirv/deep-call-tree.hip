// Inlining this tree would make 2^16 copies of its leaf, so SPIR-V keeps calls,
// which must still reach variables and pass structs, bools and pointers.
// UNCHECKED: PoCL walks every path of calls, and with the checks takes minutes
#include "../cases/check.h"

struct State {
  Word Hash;
  unsigned char Steps[3];
};

constexpr unsigned Primes[4] = {3, 5, 7, 11};
__device__ unsigned DevicePrimes[4] = {3, 5, 7, 11};

#define CALLED __host__ __device__ __attribute__((noinline))

template <int Depth> CALLED State visit(State S, bool Odd, unsigned *Leaves) {
  if constexpr (Depth == 0) {
#ifdef __HIP_DEVICE_COMPILE__
    S.Hash = S.Hash * DevicePrimes[S.Hash >> 62] + Odd;
#else
    S.Hash = S.Hash * Primes[S.Hash >> 62] + Odd;
#endif
    ++S.Steps[S.Hash % 3];
    ++*Leaves;
    return S;
  } else {
    State Left = visit<Depth - 1>(S, !Odd, Leaves);
    Left.Hash ^= S.Hash >> 7;
    return visit<Depth - 1>(Left, Left.Steps[1] & 1, Leaves);
  }
}

__global__ void walk(Word *Out, Word Seed) {
  __shared__ unsigned Leaves;
  Leaves = 0;
  State End = visit<16>({Seed, {}}, false, &Leaves);
  echo(Out, End.Hash, End.Steps[2], Leaves);
}

int main() {
  unsigned Leaves = 0;
  State End = visit<16>({99, {}}, false, &Leaves);
  expectEcho(
      "walk", [](Word *Out) { walk<<<1, 1>>>(Out, 99); }, End.Hash,
      End.Steps[2], Leaves);
  return finish();
}
