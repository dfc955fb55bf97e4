// PoCL's settings are added without a setenv, which could free the environment
// while its threads read it. The user's own settings stay.
// RUN: hipshot -rdynamic %s -o %t
// RUN: env POCL_PREGION_VALUE_REMAT=00 %t | FileCheck %s --implicit-check-not="setenv POCL"
// CHECK: method cbs, remat 00
#include <hip/hip_runtime.h>

extern "C" int setenv(const char *Name, const char *, int) noexcept {
  printf("setenv %s\n", Name);
  return 0;
}

int main() {
  if (hipDeviceSynchronize() != hipSuccess)
    return 1;
  printf("method %s, remat %s\n", getenv("POCL_WORK_GROUP_METHOD"),
         getenv("POCL_PREGION_VALUE_REMAT"));
}
