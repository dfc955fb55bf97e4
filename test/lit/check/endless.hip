// A read that is refused gives 0, which keeps this kernel from ever ending. Its
// report must not wait for that.
// RUN: %compile -fhipshot-check %s -o %t
// RUN: %run %t | FileCheck %s
#include "twins.h"

#include <unistd.h>

__global__ void search(const int *Cells, int *Found) {
  int Index = 0;
  // CHECK: hipshot: {{.*}}:[[#@LINE+1]]:{{.*}} error: out of bounds: read of 4 bytes
  while (Cells[Index] != 7)
    Index += Index < 1000;
  *Found = Index;
}

int main() {
  int Pipe[2];
  if (pipe(Pipe) != 0 || dup2(Pipe[1], STDERR_FILENO) < 0)
    return 1;
  search<<<1, 1>>>(zeros<int>(64), zeros<int>(1));
  char Report[1000];
  const ssize_t Size = read(Pipe[0], Report, sizeof Report);
  _exit(write(STDOUT_FILENO, Report, Size) != Size);
}
