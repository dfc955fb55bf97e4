// One thread's accesses to the same bytes keep their order, although a driver
// that vectorises across threads would like to move neighbouring fields as one.
// FLAGS: -fno-strict-aliasing
#include "../cases/check.h"

struct Pair {
  Word First, Second;
};

__global__ void storeBetween(Pair *Pairs, unsigned *Halves) {
  unsigned Index = threadIdx.x;
  Pairs[Index].First = 0;
  Halves[4 * Index] = Index;
  Pairs[Index].Second = 0;
}

__global__ void loadAround(const Pair *Pairs, unsigned *Halves, Word *Sums) {
  unsigned Index = threadIdx.x;
  Word First = Pairs[Index].First;
  Halves[4 * Index + 2] = 1000;
  Sums[Index] = First + Pairs[Index].Second;
}

int main() {
  constexpr unsigned Threads = 256;
  DeviceArray<Pair> Pairs(Threads);
  DeviceArray<Word> Sums(Threads);
  auto *Halves = reinterpret_cast<unsigned *>(Pairs.get());
  storeBetween<<<1, Threads>>>(Pairs.get(), Halves);
  loadAround<<<1, Threads>>>(Pairs.get(), Halves, Sums.get());

  std::vector<Word> Want(Threads);
  for (unsigned Index = 0; Index < Threads; ++Index)
    Want[Index] = Index + 1000;
  expectEqual("sums", Sums.read(), Want);
  return finish();
}
