// Brings back the macros that hide.h set aside.
#define __HIPSHOT_NAME(Name) __HIPSHOT_PRAGMA(pop_macro(#Name))
#include <hipshot/macros/names.def>
