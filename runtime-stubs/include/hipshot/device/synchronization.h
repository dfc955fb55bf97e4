// Block barriers and memory fences.
#pragma once

#include <hipshot/device/target.h>

// Outside the global namespace, where NVPTX has a builtin of this name.
inline namespace __hipshot_synchronization {
__HIPSHOT_DEVICE void __syncthreads() { __hipshot::target::blockBarrier(); }
} // namespace __hipshot_synchronization

__HIPSHOT_DEVICE int __syncthreads_count(int Predicate) {
  return __hipshot::target::blockCount(Predicate);
}

__HIPSHOT_DEVICE int __syncthreads_and(int Predicate) {
  return __syncthreads_count(!Predicate) == 0;
}

__HIPSHOT_DEVICE int __syncthreads_or(int Predicate) {
  return __syncthreads_count(Predicate) != 0;
}

__HIPSHOT_DEVICE void __threadfence_block() {
  __hipshot::target::fence<__hipshot::BlockScope>();
}

__HIPSHOT_DEVICE void __threadfence() {
  __hipshot::target::fence<__hipshot::DeviceScope>();
}

__HIPSHOT_DEVICE void __threadfence_system() {
  __hipshot::target::fence<__hipshot::SystemScope>();
}
