// The child of a process that has used a device cannot use one. Its launch or
// its wait must then return an error, and not hang.
#include "check.h"

#include <sys/wait.h>
#include <unistd.h>

__global__ void increment(unsigned *cell) { ++*cell; }

int main() {
  DeviceArray<unsigned> cell(1);
  increment<<<1, 1>>>(cell.get());
  HIP_OK(hipDeviceSynchronize());
  if (fork() == 0) {
    alarm(10); // A hang ends the child.
    increment<<<1, 1>>>(cell.get());
    const bool refused =
        hipGetLastError() != hipSuccess || hipDeviceSynchronize() != hipSuccess;
    std::_Exit(refused ? 0 : 1);
  }
  int status = 0;
  wait(&status);
  EXPECT(WIFEXITED(status) && WEXITSTATUS(status) == 0);
  return finish();
}
