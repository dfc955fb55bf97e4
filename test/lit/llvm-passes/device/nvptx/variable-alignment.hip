// RUN: hipshot --offload-arch=sm_90 --offload-device-only -S %s -o - 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=WARN --implicit-check-not=warning: < %t

// CHECK-DAG: .global .align 256 .b8 Page[
// WARN: warning: NVIDIA's driver aligns the variable 'Page' to only 256 bytes
alignas(4096) __device__ char Page[4096];

// CHECK-DAG: .global .align 256 .b8 Line[
alignas(256) __device__ char Line[256];
