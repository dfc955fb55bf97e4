// RUN: hipshot --offload-host-only --offload-arch=spirv64 -O2 -S -emit-llvm %s -o - | FileCheck %s
#include <cmath>
#include <random>

// CHECK-LABEL: @exact(
// CHECK-NEXT:  ret x86_fp80 0xK4002A000000000000000
extern "C" long double exact() { return std::log2(1024.0L); }

// It sets errno.
// CHECK-LABEL: @negative(
// CHECK:       call {{.*}}@logl(
extern "C" long double negative() { return std::log(-1.0L); }

// CHECK-LABEL: @draws(
// CHECK-NOT:   call {{.*}}@logl(
extern "C" double draws(std::mt19937 &Engine) {
  return std::uniform_real_distribution<double>()(Engine);
}
