// Every write must trace to a known object; the remarks say what was found.
// DEFINE: %{check} = hipshot --offload-device-only -O3 -S -emit-llvm -o %t %s -Rpass=hipshot-tables -Rpass-missed=hipshot-tables -Xclang -verify
// RUN: %{check} --offload-arch=sm_90
// RUN: %{check} --offload-arch=gfx950
// RUN: %{check} --offload-arch=spirv64
#include <hip/hip_runtime.h>

#include <array>

// expected-remark@+1 {{'Table' is a table in kernel 'notDeclaredConst'}}
__global__ void notDeclaredConst(int *Table, int *Out) { *Out = *Table; }

__global__ void constCast(const int *Table) {
  // expected-remark@+1 {{'Table' is not a table in kernel 'constCast': it is written here}}
  *const_cast<int *>(Table) = Table[1];
}

struct Span {
  const int *Data;
  long Size;
};
struct Arguments {
  Span Inputs[3];
  int *Out;
};

// The index is unknown, but cannot reach Out.
// expected-remark@+3 {{'A.Inputs[0].Data' is a table}}
// expected-remark@+2 {{'A.Inputs[1].Data' is a table}}
// expected-remark@+1 {{'A.Inputs[2].Data' is a table}}
__global__ void arrayOfSpans(Arguments A, int Which) {
  A.Out[threadIdx.x] = A.Inputs[Which].Data[threadIdx.x];
}

struct Arrays {
  std::array<const int *, 2> First;
  int *Out;
  const int *Last[2];
};

// expected-remark@+2 2 {{'A.First._M_elems[}}
// expected-remark@+1 2 {{'A.Last[}}
__global__ void otherArrays(Arrays A, int I, int J) {
  *A.Out = *A.First[I] + *A.Last[J];
}

// expected-remark@+1 {{'Body.In' is a table}}
template <class Lambda> __global__ void run(Lambda Body) { Body(); }
void launch(const int *In, int *Out) {
  run<<<1, 1>>>([=] __device__ { *Out = *In; });
}

struct Copy {
  const int *From;
  int *To;
  __device__ __noinline__ void apply() const { To[threadIdx.x] = *From; }
};

// expected-remark@+1 {{'From' is a table}}
__global__ void throughPrivateObject(const int *From, int *To) {
  Copy{From, To}.apply();
}

// expected-remark@+1 {{'Table' is a table}}
__global__ void privateAndSharedWrites(const int *Table, int *Out) {
  __shared__ int Tile[64];
  int Local[16] = {};
  Local[Table[0]] = Tile[threadIdx.x] = Table[1];
  __syncthreads();
  *Out = Local[Tile[0]];
}

__device__ int Variable;

// The guard compares Table with the variable.
// expected-remark@+1 {{'Table' is a table}}
__global__ void variableWrite(const int *Table) { Variable = *Table; }

// Only a write through the stored pointer could do harm, and there is none.
// expected-remark@+1 {{'Table' is a table}}
__global__ void storedPointer(const int *Table, const int **Out) {
  *Out = Table + *Table;
}

__global__ void loadedPointer(const int *Table, int **Slot) {
  // expected-remark@+1 {{kernel 'loadedPointer' has no tables: a write goes through a pointer that cannot be traced}}
  **Slot = *Table;
}

__global__ void integer(const int *Table, unsigned long Address) {
  // expected-remark@+1 {{cannot be traced}}
  *reinterpret_cast<int *>(Address) = *Table;
}

__global__ void viaSharedMemory(const int *Table, int *Out) {
  __shared__ int *Targets[64];
  Targets[threadIdx.x] = Out;
  __syncthreads();
  // expected-remark@+1 {{cannot be traced}}
  *Targets[0] = *Table;
}

__global__ void indirectCall(const int *Table, void (**Function)(int)) {
  // expected-remark@+1 {{pointers may escape into a call whose body is not known}}
  (*Function)(*Table);
}

// The math libraries hold assembly, tables and out-parameters of their own.
// expected-remark@+1 {{'Table' is a table}}
__global__ void math(const double *Table, double *Out) {
  double Sine, Cosine;
  sincos(Table[0], &Sine, &Cosine);
  *Out = Sine + Cosine + powf(Table[1], Table[2]) + lgamma(Table[3]);
}

#ifdef __NVPTX__
__global__ void storeInAssembly(const int *Table, int *Out) {
  // expected-remark@+1 {{inline assembly may write anywhere}}
  asm("atom.add.u32 %0, [%1], %2;" : "=r"(*Out) : "l"(Out + 1), "r"(*Table));
}
#endif
