// Every target reads each argument where the host puts it.
// RUN: hipshot --offload-arch=gfx950 --offload-device-only -O2 -S %s -o - | FileCheck %s --check-prefix=AMD
// RUN: hipshot --offload-arch=sm_90 --offload-device-only -O2 -S %s -o - | FileCheck %s --check-prefix=PTX

// gfx950 would align a 128-bit integer to 8.
extern "C" __global__ void wide(int, __int128) {}

struct __attribute__((packed)) Packed {
  int Value;
};

// Both would align this like an int.
// PTX-LABEL: .entry packed(
// PTX-NEXT:    .param .u8
// PTX-NEXT:    .param .align 1 .b8 {{.*}}[4]
extern "C" __global__ void packed(char, Packed) {}

struct alignas(64) Line {
  int Value;
};

// ptxas would align this within the constant bank, not within the block.
// PTX-LABEL: .entry aligned(
// PTX-NEXT:    .param .u8
// PTX-NEXT:    .param .align 1 .b8 {{.*}}[63]
// PTX-NEXT:    .param .align 16 .b8 {{.*}}[64]
extern "C" __global__ void aligned(char, Line) {}

// The metadata lists the rewritten kernels last.
// AMD:      .offset: 64
// AMD-NEXT: .size: 64
// AMD:      .name: aligned
// AMD:      .offset: 16
// AMD-NEXT: .size: 16
// AMD:      .name: wide
// AMD:      .offset: 1{{$}}
// AMD-NEXT: .size: 4
// AMD:      .name: packed
