// A kernel that crashes on the CPU device is named, after what it printed.
// RUN: %compile -O3 %s -o %t
// DEFINE: %{crash} = ulimit -c 0; not --crash %on_pocl %t
// RUN: %{crash} write 2>&1 | FileCheck %s --check-prefixes=ALL,WRITE
// RUN: %{crash} read 2>&1 | FileCheck %s --check-prefixes=ALL,READ
// RUN: %{crash} garbage 2>&1 | FileCheck %s --check-prefixes=ALL,GARBAGE
// RUN: %{crash} runaway 2>&1 | FileCheck %s --check-prefixes=ALL,RUNAWAY
// RUN: %{crash} clear 2>&1 | FileCheck %s --check-prefixes=ALL,CLEAR
// RUN: %{crash} jump 2>&1 | FileCheck %s --check-prefixes=ALL,JUMP
// RUN: %{crash} smash 2>&1 | FileCheck %s --check-prefixes=ALL,SMASH
// RUN: %{crash} locals 2>&1 | FileCheck %s --check-prefixes=ALL,LOCALS
// RUN: %{crash} host 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: %{crash} copy 2>&1 | FileCheck %s --check-prefix=ALL
// RUN: not %on_pocl %asan %t write 2>&1 | FileCheck %s --check-prefixes=WRITE,ASAN
#include "check.h"

#include <sys/mman.h>

// ALL: greetings from block 0
// ALL-NOT: hipshot:
__global__ void greet() { printf("greetings from block %d\n", blockIdx.x); }

// WRITE: from the host
// WRITE-NEXT: about to write
// WRITE-NEXT: hipshot: the kernel {{.*}}space::put<float>(float*, float) wrote to the invalid address 0x1234560; compile with -fhipshot-check
// WRITE-NOT: hipshot:
// ASAN: AddressSanitizer: SEGV on unknown address 0x000001234560
namespace space {
template <class T> __global__ void put(T *out, T value) {
  if (blockIdx.x == 0 && threadIdx.x == 0)
    printf("about to write\n");
  if (blockIdx.x == 0)
    *out = value;
}
} // namespace space

// Every block faults, in a table variant, while other kernels are queued.
// READ-NEXT: hipshot: the kernel lookUp(int*, int const*) read from the invalid address
// READ-NOT: hipshot:
// GARBAGE-NEXT: hipshot: the kernel lookUp(int*, int const*) used an invalid or misaligned address
__global__ void lookUp(int *out, const int *table) {
  for (int i = 0; i < 4; ++i)
    out[i] += table[blockIdx.x];
}

// RUNAWAY-NEXT: starting
// RUNAWAY-NEXT: hipshot: the kernel runAway(int*, long) wrote to the invalid address
__global__ void runAway(int *out, long count) {
  printf("starting\n");
  for (long i = 0; i < count; ++i)
    out[i] = -i;
}

// The driver turns these loops into a call of memset, and a jump to it.
// CLEAR-NEXT: hipshot: the kernel clearAndMark(char*, long) wrote to the invalid address
__global__ void clearAndMark(char *out, long count) {
  for (long i = 0; i < count; ++i)
    out[i] = 0;
  *out = 1;
}
// JUMP-NEXT: hipshot: {{a kernel|the kernel clear.*}} wrote to the invalid address
__global__ void clear(char *out, long count) {
  for (long i = 0; i < count; ++i)
    out[i] = 0;
}

// LOCALS-NEXT: hipshot: the kernel hoard(int*) needs more than the 256 MiB that a block has for local variables
__global__ void hoard(int *out) {
  int own[100000];
  for (int i = 0; i < 100000; ++i)
    own[i] = i + threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = own[out[threadIdx.x]];
}

// SMASH-NEXT: hipshot: a kernel overwrote its stack
__global__ void smash(int count) {
  volatile long own[4];
  for (int i = 0; i < count; ++i)
    own[i] = 64;
}

int main(int, char **arguments) {
  const std::string mode = arguments[1];
  int *cells;
  HIP_OK(hipMalloc(&cells, 1 << 20));
  greet<<<1, 1>>>();
  HIP_OK(hipDeviceSynchronize());

  if (mode == "write") {
    std::printf("from the host\n");
    space::put<<<4, 64>>>(reinterpret_cast<float *>(0x1234560), 1.0f);
  } else if (mode == "read" || mode == "garbage") {
    const uintptr_t wild = mode == "read" ? 0 : 0xdeadbeefdeadbee0;
    lookUp<<<64, 1>>>(cells, reinterpret_cast<int *>(wild));
    greet<<<1, 1>>>();
  } else if (mode == "runaway") {
    runAway<<<1, 1>>>(cells, 1L << 40);
  } else if (mode == "clear") {
    clearAndMark<<<1, 1>>>(reinterpret_cast<char *>(cells), 1L << 40);
  } else if (mode == "jump") {
    clear<<<1, 1>>>(reinterpret_cast<char *>(cells), 1L << 40);
  } else if (mode == "smash") {
    // Given a constant, the compiler would drop the stores that overrun.
    smash<<<1, 1>>>(8 * mode.size());
  } else if (mode == "locals") {
    hoard<<<1, 1024>>>(cells);
  } else if (mode == "host") {
    *reinterpret_cast<volatile int *>(16) = 1;
  } else {
    // The driver's thread faults here too, but in no kernel.
    void *closed =
        mmap(nullptr, 1 << 20, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    HIP_OK(hipMemcpyAsync(closed, cells, 1 << 20, hipMemcpyDeviceToHost));
  }
  HIP_OK(hipDeviceSynchronize());
}
