// What the host API lacks is a compile error that names the feature.
// RUN: not hipshot --offload-arch=spirv64 -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: not hipshot --offload-arch=spirv64 -c %s -o %t.o -include hip/hiprtc.h 2>&1 \
// RUN:   | FileCheck %s --check-prefix=RTC
#include <hip/hip_runtime.h>

// RTC: error: {{.*}}Hipshot does not support hiprtc

// CHECK: unsupported.hip:[[@LINE+1]]:{{.*}} does not support textures
hipTextureObject_t Texture;

void launch(void *Kernel) {
  // CHECK: unsupported.hip:[[@LINE+1]]:{{.*}} does not support cooperative launches
  hipLaunchCooperativeKernel(Kernel, 1, 1, nullptr, 0, nullptr);
}
