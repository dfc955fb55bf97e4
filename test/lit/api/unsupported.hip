// What the host API lacks may be mentioned. A call that is generated is a compile
// error that names the feature.
// RUN: hipshot --offload-arch=spirv64 -O0 -c %s -o %t.o
// RUN: not hipshot --offload-arch=spirv64 -c %s -o %t.o -DREACHED 2>&1 | FileCheck %s
// RUN: not %system g++ -x c++ -I %build/include -c %s -o %t.o -DREACHED 2>&1 \
// RUN:   | FileCheck %s
#include <hip/hip_runtime.h>

textureReference Texture;

inline void bind(void *Data) {
  // CHECK-DAG: unsupported.hip:[[@LINE+1]]:{{.*}} does not support mipmaps and texture references
  hipBindTexture(nullptr, &Texture, Data, nullptr);
}

inline void launch(void *Kernel) {
  // CHECK-DAG: unsupported.hip:[[@LINE+1]]:{{.*}} does not support cooperative launches
  hipLaunchCooperativeKernelMultiDevice(Kernel, 1, 0);
}

// A program's own definition is no clash.
inline hipError_t hipProfilerStart() { return hipSuccess; }

void start(void *Address) {
  hipProfilerStart();
#if defined(REACHED)
  bind(Address);
  launch(Address);
#endif
}
