#include <hip/hip_runtime_api.h>
#include <stdio.h>

int answer(void);

int main(void) {
  printf("answer %d\n", answer());
  return hipDeviceSynchronize() != hipSuccess;
}
