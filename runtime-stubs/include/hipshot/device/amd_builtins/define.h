// AMD's builtins are ordinary functions on the other targets, which behave as
// an AMD GPU with 32 lanes does.
#pragma once

#include <hipshot/device/math.h>

#define __HIPSHOT_AMD_BUILTIN(Result, Name)                                    \
  __HIPSHOT_YIELDING __HIPSHOT_DEVICE Result __builtin_amdgcn_##Name
