#pragma once

#include <cstdint>

namespace hipshot::gather {

/// Folds Value into an order-sensitive hash.
inline uint64_t mix(uint64_t Hash, uint64_t Value) {
  Hash = (Hash + Value + 1) * 0x9E3779B97F4A7C15;
  return Hash ^ (Hash >> 32);
}

} // namespace hipshot::gather
