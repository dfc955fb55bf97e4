// Brain floating point: __hip_bfloat16, __hip_bfloat162 and their functions.
#pragma once

#include <hipshot/macros/hide.h>

#include <hipshot/float16/format.h>

#define __ONE __hip_bfloat16
#define __TWO __hip_bfloat162
#define __ONE_RAW __hip_bfloat16_raw
#define __TWO_RAW __hip_bfloat162_raw
#define __FORMAT __hipshot::Bfloat16Format
#define __NAMED(Before, After) Before##bfloat16##After
#define __HIPSHOT_OPERATORS 1
#include <hipshot/float16/types.inc>

#include <hipshot/float16/functions.inc>

__HIPSHOT_HOST_DEVICE __hip_bfloat162 __bfloat162bfloat162(__hip_bfloat16 x) {
  return {x, x};
}

#define HIPRT_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPRT_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPRT_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPRT_ONE_BF16 __ushort_as_bfloat16(0x3F80)
#define HIPRT_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7F7F)
#define HIPRT_INF_BF16 __ushort_as_bfloat16(0x7F80)
#define HIPRT_NAN_BF16 __ushort_as_bfloat16(0x7FFF)

#include <hipshot/macros/restore.h>
