#include <hip/hip_runtime.h>

#ifdef __CLANG_RDC__
__device__ int Offset = 100;
__device__ int twice(int Value) { return 2 * Value; }
#endif

static __global__ void allocate(int *Out) {
  int *volatile Cell = static_cast<int *>(malloc(sizeof(int)));
  *Cell = 11;
  *Out = *Cell;
  free(Cell);
}

int fromLibrary(int *Out) {
  allocate<<<1, 1>>>(Out);
  return hipGetLastError();
}
