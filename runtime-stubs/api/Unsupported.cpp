// The functions for features that Hipshot lacks on every device.
#include "api/Entry.h"

using namespace hipshot;

static hipError_t refuseFeature(const char *Function, const char *Feature) {
  return finish(
      {Error::NotSupported,
       std::string(Function) + " failed: Hipshot does not support " + Feature});
}

#pragma push_macro("HIPSHOT_DEFAULT")
#undef HIPSHOT_DEFAULT
#define HIPSHOT_DEFAULT(Value)
#define __HIPSHOT_MISSING(Name, ...)                                           \
  hipError_t Name(__VA_ARGS__) {                                               \
    return refuseFeature(#Name, __HIPSHOT_FEATURE);                            \
  }
#include <hipshot/missing/functions.def>
#pragma pop_macro("HIPSHOT_DEFAULT")

const char *hipApiName(uint32_t) { return "unknown"; }
