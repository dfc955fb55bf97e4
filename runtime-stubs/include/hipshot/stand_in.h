// The AMD processor that other devices stand in for, in a program built with
// HIPSHOT_OFFLOAD_ARCH. It has 32 lanes and no dot-product or matrix
// instructions, and projects keep no assembly for it (docs/offload-arch.md).
#pragma once

#define __HIPSHOT_STAND_IN_NAME "gfx1013"
#define __HIPSHOT_STAND_IN_MAJOR 10
#define __HIPSHOT_STAND_IN_MINOR 1

/// From now on, devices that are not AMD's report that processor.
extern "C" __attribute__((visibility("default"))) void hipshotUseStandIn();

/// For hiprtc: whether that was called, and what to compile for the current
/// device, whatever it reports. That is empty if there is no device.
extern "C" __attribute__((visibility("default"))) bool hipshotUsesStandIn();
extern "C" __attribute__((visibility("default"))) const char *
hipshotCurrentTarget();

#if defined(__HIPSHOT_STAND_IN__) && defined(__HIP__)
#if !defined(__HIP_DEVICE_COMPILE__)
// Before the constructors of the program's variables, which may ask.
__attribute__((constructor(101))) static void __hipshot_use_stand_in() {
  hipshotUseStandIn();
}
#elif !defined(__AMDGCN__)
#define __gfx1013__ 1
#define __GFX10__ 1
#define __amdgcn_processor__ __HIPSHOT_STAND_IN_NAME
#endif
#endif
