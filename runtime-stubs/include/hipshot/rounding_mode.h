// IEEE 754's rounding directions, and the suffixes that HIP gives them.
#pragma once

namespace __hipshot {
enum class Rounding { Nearest, Zero, Up, Down };
} // namespace __hipshot

/// Expands Define(Suffix, Mode, ...) for each direction.
#define __HIPSHOT_EACH_ROUNDING(Define, ...)                                   \
  Define(_rn, __hipshot::Rounding::Nearest, __VA_ARGS__)                       \
      Define(_rz, __hipshot::Rounding::Zero, __VA_ARGS__)                      \
          Define(_ru, __hipshot::Rounding::Up, __VA_ARGS__)                    \
              Define(_rd, __hipshot::Rounding::Down, __VA_ARGS__)

/// Opens a block whose operations each round, as error terms require.
#if defined(__clang__)
#define __HIPSHOT_AS_WRITTEN _Pragma("clang fp contract(off) reassociate(off)")
#else
#define __HIPSHOT_AS_WRITTEN
#endif
