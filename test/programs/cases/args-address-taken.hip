// A kernel compares the address of a by-value argument, as an assignment
// operator does to see whether it assigns an object to itself.
#include "check.h"

struct Pair {
  unsigned first, second;

  Pair() = default;
  Pair(const Pair &) = default;
  __host__ __device__ Pair(unsigned first, unsigned second)
      : first(first), second(second) {}
  __host__ __device__ Pair &operator=(const Pair &other) {
    if (this != &other) {
      first = other.first;
      second = other.second;
    }
    return *this;
  }
};

struct Filler {
  Pair *cells;
  Pair value;
};

__global__ void fill(const Filler filler) {
  filler.cells[threadIdx.x] = filler.value;
}

int main() {
  constexpr unsigned Threads = 40;
  DeviceArray<unsigned> words(2 * Threads);
  fill<<<1, Threads>>>({reinterpret_cast<Pair *>(words.get()), {3, 4}});
  Values want(2 * Threads);
  for (size_t index = 0; index < want.size(); ++index)
    want[index] = 3 + index % 2;
  expectEqual("filled", words.read(), want);
  return finish();
}
