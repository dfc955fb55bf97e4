// RUN: hipshot -O2 --offload-arch=spirv64 %s -o %t
// RUN: rm -rf "%t.é dir" && mkdir "%t.é dir"
// RUN: env HIPSHOT_TRACE="%t.é dir/trace-%%p.json" %t
// RUN: python3 %S/Inputs/list-trace.py "%t.é dir"/trace-[0-9]*.json | FileCheck %s
// RUN: env HIPSHOT_TRACE=%t.json %asan %t && env HIPSHOT_TRACE=%t.json %tsan %t

// CHECK:      region "outer \"\\\n\u00e9\ufffd\ufffd"
// CHECK-NEXT: memory "fill" bytes=4
// CHECK-NEXT: kernel "void ns::copy<int>(int const*, int*)" variant=tables why=no table shares
// CHECK-NEXT: kernel "void ns::copy<int>(int const*, int*)" variant=general why={{.*}}allocation{{.*}} grid=1 x 1 x 1
// CHECK-NEXT: memory "copy" bytes=4
// CHECK-NEXT: kernel "nothing()" variant=general why={{[a-z]}}
// The device was reset, and this came from a global destructor.
// CHECK-NEXT: memory "fill" bytes=8

// A crash leaves a valid trace of the earlier work.
// RUN: env HIPSHOT_TRACE=%t.json not --crash %t abort
// RUN: python3 %S/Inputs/list-trace.py %t.json | FileCheck %s --check-prefix=CRASH
// CRASH-COUNT-100: kernel "nothing()"

// RUN: env HIPSHOT_TRACE=%t.missing/trace.json %t 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: cannot write the trace "{{.*}}trace.json": No such file or directory

#include <hip/hip_runtime.h>
#include <hipshot/profiler.h>

#include <cstdlib>

namespace ns {
template <class T> __global__ void copy(const T *table, T *out) {
  for (int i = 0; i < *table; ++i)
    out[i] += *table;
}
} // namespace ns

__global__ void nothing() {}

struct Last {
  ~Last() {
    void *memory;
    hipMalloc(&memory, 8);
    hipMemset(memory, 0, 8);
  }
} last;

int main(int argc, char **) {
  if (argc > 1) {
    for (int n = 0; n < 200; ++n) {
      nothing<<<1, 1>>>();
      hipDeviceSynchronize();
    }
    std::abort();
  }

  int *a, *b, result;
  hipMalloc(&a, sizeof(int));
  hipMalloc(&b, sizeof(int));
  auto region = hipshot::profiler::start("outer \"\\\n\u00e9\xFF\xC3");
  hipMemset(a, 0, sizeof(int));
  ns::copy<<<1, 1>>>(a, b);
  ns::copy<<<1, 1>>>(a, a);
  hipMemcpy(&result, a, sizeof result, hipMemcpyDeviceToHost);
  hipshot::profiler::stop(region);
  nothing<<<1, 1>>>();
  hipDeviceReset();
  return hipGetLastError();
}
