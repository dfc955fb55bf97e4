#ifdef __cplusplus
extern "C" {
#endif
#include <hip/hip_runtime_api.h>
#ifdef __cplusplus
}
#endif

#include <stdio.h>

int main(void) {
  void *Memory = NULL;
  char Byte = 0;
  hipMalloc(&Memory, 1);
  hipMemset(Memory, 7, 1);
  hipMemcpy(&Byte, Memory, 1, hipMemcpyDeviceToHost);
  printf("%d %s\n", Byte, hipGetErrorString(hipGetLastError()));
  return hipFree(Memory);
}
