// Local and shared variables get any alignment that they ask for, and device
// variables up to NVIDIA's 256 bytes. Each thread keeps its own local one
// across a barrier.
#include "check.h"

constexpr unsigned Threads = 48;

template <int Alignment> struct alignas(Alignment) Line {
  unsigned words[4];
};

template <int Alignment> __device__ Line<Alignment> variable = {{1, 2, 3, 4}};

// The addresses go to the host, where no compiler knows them to be aligned.
template <int Alignment>
__global__ void visit(Line<Alignment> given, int at, Word *addresses,
                      unsigned *sums) {
  __shared__ char before;
  __shared__ Line<Alignment> shared;
  Line<Alignment> local = variable<Alignment>;
  local.words[at] += threadIdx.x;
  given.words[at] += threadIdx.x;
  if (threadIdx.x == 0) {
    before = 5;
    shared = given;
  }
  __syncthreads();
  sums[threadIdx.x] =
      local.words[1] + given.words[1] + shared.words[at] + before;
  echo(addresses + 4 * threadIdx.x, Word(&local), Word(&given), Word(&shared),
       Word(&variable<Alignment>));
}

template <int Alignment> void check() {
  DeviceArray<Word> addresses(4 * Threads);
  DeviceArray<unsigned> sums(Threads);
  visit<Alignment>
      <<<1, Threads>>>({{10, 20, 30, 40}}, 1, addresses.get(), sums.get());
  Values want(Threads);
  for (unsigned thread = 0; thread < Threads; ++thread)
    want[thread] = 47 + 2 * thread;
  std::string what = "aligned to " + std::to_string(Alignment);
  expectEqual(what, sums.read(), want);
  std::vector<Word> remainders = addresses.read();
  for (size_t index = 0; index < remainders.size(); ++index)
    remainders[index] %= index % 4 == 3 ? std::min(Alignment, 256) : Alignment;
  expectEqual(what + ", remainders", remainders,
              std::vector<Word>(remainders.size()));
}

int main() {
  check<64>();
  check<128>();
  check<256>();
  check<1024>();
  return finish();
}
