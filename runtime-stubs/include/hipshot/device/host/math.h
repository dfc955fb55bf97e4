// The host pass needs only the declarations of device math.
#pragma once

#define __HIPSHOT_FLOAT_SYMBOL(Name)
#define __HIPSHOT_DOUBLE_SYMBOL(Name)
#include <hipshot/device/math_library.h>

#define __HIPSHOT_INTRINSIC(Result, Name, Parameters, ...)                     \
  __device__ Result __##Name Parameters;
