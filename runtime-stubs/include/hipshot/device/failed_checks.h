// libstdc++ reports a failed check, as in array::at or optional::value, by
// calling a host function that throws. Device code gets overloads that trap.
#pragma once

#include <hipshot/device/target.h>

namespace std {
#define __HIPSHOT_TRAP_INSTEAD_OF(Name)                                        \
  template <class... Reason>                                                   \
  [[noreturn]] __HIPSHOT_DEVICE void __throw_##Name(Reason...) {               \
    __builtin_abort();                                                         \
  }
__HIPSHOT_TRAP_INSTEAD_OF(bad_optional_access)
__HIPSHOT_TRAP_INSTEAD_OF(bad_variant_access)
__HIPSHOT_TRAP_INSTEAD_OF(invalid_argument)
__HIPSHOT_TRAP_INSTEAD_OF(length_error)
__HIPSHOT_TRAP_INSTEAD_OF(out_of_range)
__HIPSHOT_TRAP_INSTEAD_OF(out_of_range_fmt)
__HIPSHOT_TRAP_INSTEAD_OF(overflow_error)
#undef __HIPSHOT_TRAP_INSTEAD_OF
} // namespace std
