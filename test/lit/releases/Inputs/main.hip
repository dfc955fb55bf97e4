// Uses each thing that a binary stores for the runtime. The releases' frozen
// files were built from these sources, so leave them as they are.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(Call) ((Call) == hipSuccess || (puts("FAIL " #Call), exit(1), 0))

struct Mixed {
  char Tag;
  double Scale;
};

__device__ int Counter = 41;
__constant__ int Weights[2] = {3, 4};
__managed__ int Shared = 5;

int fromLibrary(int *Out);
#ifdef __CLANG_RDC__
extern __device__ int Offset;
__device__ int twice(int Value);
#else
static __device__ int Offset = 100;
static __device__ int twice(int Value) { return 2 * Value; }
#endif

extern "C" __global__ void layout(char Tag, Mixed Both, short Last) {
  Counter += Tag + Both.Tag + Both.Scale + Last + Weights[1] + Shared++;
}

extern "C" __global__ void lookUp(const int *Table, int *Out, int Count) {
  for (int I = 0; I < Count; ++I)
    Out[I] = Table[0] + I;
}

extern "C" __global__ void together(int *Out) {
  __shared__ int Tile[64];
  Tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  int Other = __shfl_xor(Tile[63 - threadIdx.x], 1);
  if (threadIdx.x == 0)
    *Out = twice(Other) + Offset;
}

extern "C" __global__ void speak(int Value) {
  printf("device says %d\n", Value);
}

static int read(const int *From) {
  int Value = 0;
  CHECK(hipMemcpy(&Value, From, sizeof Value, hipMemcpyDeviceToHost));
  return Value;
}

static void useModule(const char *Path, int *Out) {
  hipModule_t Module;
  hipFunction_t Scale;
  hipDeviceptr_t Factor;
  short Value = 6;
  void *Arguments[] = {&Value, &Out};
  CHECK(hipModuleLoad(&Module, Path));
  CHECK(hipModuleGetFunction(&Scale, Module, "scale"));
  CHECK(hipModuleGetGlobal(&Factor, nullptr, Module, "Factor"));
  CHECK(hipModuleLaunchKernel(Scale, 1, 1, 1, 1, 1, 1, 0, nullptr, Arguments,
                              nullptr));
  int Result = read(Out);
  printf("module %d of factor %d\n", Result, read((int *)Factor));
  CHECK(hipModuleUnload(Module));
}

int main(int, char **Words) {
  setvbuf(stdout, nullptr, _IONBF, 0);
  int *Table, *Out, Value = 7;
  CHECK(hipMalloc(&Table, 100));
  CHECK(hipMalloc(&Out, 100));
  CHECK(hipMemsetD32(Table, Value, 3));

  Mixed Both;
  __builtin_memset(&Both, 0, sizeof Both);
  Both.Tag = 2, Both.Scale = 1;
  layout<<<1, 1>>>(1, Both, 0x304);
  CHECK(hipMemcpyFromSymbol(&Value, Counter, sizeof Value));
  printf("counter %d, managed %d\n", Value, Shared);

  lookUp<<<1, 1>>>(Table, Out, 3);
  printf("apart %d\n", read(Out + 2));
  lookUp<<<1, 1>>>(Table + 1, Table, 3);
  printf("overlapping %d\n", read(Table + 2));
  together<<<1, 64>>>(Out);
  printf("together %d\n", read(Out));
  speak<<<1, 1>>>(9);
  CHECK(hipDeviceSynchronize());
  CHECK(fromLibrary(Out));
  printf("library %d\n", read(Out));
  useModule(Words[1], Out);
  CHECK(hipGetLastError());
  puts("done");
}
