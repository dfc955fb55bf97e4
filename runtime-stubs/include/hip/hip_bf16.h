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

#include <hipshot/macros/restore.h>
