// AMD's builtins for a thread's position, barriers, clocks and scheduling.
#pragma once

#include <hipshot/device/amd_builtins/define.h>

#define __HIPSHOT_AXIS(Name, Axis)                                             \
  __HIPSHOT_AMD_BUILTIN(unsigned, workitem_id_##Name)() {                      \
    return __hipshot::target::threadIndex(Axis);                               \
  }                                                                            \
  __HIPSHOT_AMD_BUILTIN(unsigned, workgroup_id_##Name)() {                     \
    return __hipshot::target::blockIndex(Axis);                                \
  }                                                                            \
  __HIPSHOT_AMD_BUILTIN(unsigned short, workgroup_size_##Name)() {             \
    return __hipshot::target::blockSize(Axis);                                 \
  }                                                                            \
  __HIPSHOT_AMD_BUILTIN(unsigned, grid_size_##Name)() {                        \
    return __hipshot::target::gridSize(Axis) *                                 \
           __hipshot::target::blockSize(Axis);                                 \
  }
__HIPSHOT_AXIS(x, 0)
__HIPSHOT_AXIS(y, 1)
__HIPSHOT_AXIS(z, 2)
#undef __HIPSHOT_AXIS

__HIPSHOT_AMD_BUILTIN(unsigned, wavefrontsize)() {
  return __hipshot::target::WarpSize;
}

__HIPSHOT_AMD_BUILTIN(void, s_barrier)() { __hipshot::target::blockBarrier(); }

__HIPSHOT_AMD_BUILTIN(void, wave_barrier)() {
  __hipshot::target::activeBarrier();
}

__HIPSHOT_AMD_BUILTIN(unsigned long, s_memtime)() {
  return __hipshot::target::cycleCount();
}

__HIPSHOT_AMD_BUILTIN(unsigned long, s_memrealtime)() {
  return __hipshot::target::wallClock();
}

/// A step is 64 cycles, taken here at 2 GHz.
__HIPSHOT_AMD_BUILTIN(void, s_sleep)(int Steps) {
  __hipshot::target::pause(Steps % 128 * 32);
}

// Hints to AMD's schedulers, which change no result.
__HIPSHOT_AMD_BUILTIN(void, s_setprio)(short) {}
__HIPSHOT_AMD_BUILTIN(void, sched_barrier)(int) {}
__HIPSHOT_AMD_BUILTIN(void, sched_group_barrier)(int, int, int) {}
__HIPSHOT_AMD_BUILTIN(void, iglp_opt)(int) {}
