// A program's macros break no header, whether they come before it or between
// two, and they outlast it.
// RUN: hipshot -fsyntax-only -Werror --offload-arch=spirv64,gfx950,sm_90 -DWidth=32 %s

// hide.h undefines each name that it saves.
// RUN: grep -oP '^__HIPSHOT_NAME\(\K\w+' %build/include/hipshot/macros/names.def > %t
// RUN: grep -oP '^#undef \K\w+' %build/include/hipshot/macros/hide.h | diff %t -

#define __syncwarp()
#define __ballot_sync(mask, predicate) __ballot(predicate)
#define atomicAdd_block atomicAdd
#define Type float
#define hipMemCreate(handle, size, properties, flags) hipErrorNotSupported
#include <hip/hip_runtime.h>

#define __shfl_sync(mask, value, lane, width) __shfl(value, lane, width)
#define __hmax2(x, y) (x)
#define Size 4
#include <hip/hip_bf16.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_complex.h>
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

__global__ void kernel(Type *Data) {
  // Only the program's own forms take these.
  __syncwarp();
  Data[Size] = __shfl_sync("", Data[0], 1, Width) + __ballot_sync("", 1) +
               __hmax2(1, "");
  atomicAdd_block(Data,
                  cooperative_groups::coalesced_threads().shfl(Data[1], 0));
}
