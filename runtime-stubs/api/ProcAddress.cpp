// Finds a function by its name, also in a statically linked program. Reading
// the public headers under the macro below lists all that return an error code.
#include <hipshot/api/declare.h>

#include <string_view>

namespace {
template <int> struct Listed;
} // namespace

constexpr int BeforeFirst = __COUNTER__;

#undef HIPSHOT_API
#define HIPSHOT_API(Name, ...)                                                 \
  HIPSHOT_EXTERN_C hipError_t Name(__VA_ARGS__) HIPSHOT_SYMBOL(#Name);         \
  template <> struct Listed<__COUNTER__ - BeforeFirst - 1> {                   \
    static constexpr const char *Text = #Name;                                 \
    static constexpr auto *Address = &(Name);                                  \
  }

#include "api/Entry.h"

#include <hipshot/api/extensions.h>

using namespace hipshot;

namespace {

struct NamedFunction {
  const char *Name;
  void *Address;
};

} // namespace

template <int... Each>
static void *findFunction(std::string_view Name,
                          std::integer_sequence<int, Each...>) {
#define NAMED(Function)                                                        \
  {                                                                            \
    #Function, reinterpret_cast<void *>(Function)                              \
  }
  static const NamedFunction All[] = {
      {Listed<Each>::Text, reinterpret_cast<void *>(Listed<Each>::Address)}...,
      NAMED(hipApiName),
      NAMED(hipGetErrorName),
      NAMED(hipGetErrorString),
      NAMED(hipGetStreamDeviceId),
      NAMED(hipKernelNameRef),
      NAMED(hipKernelNameRefByPtr),
      {"hipCreateChannelDesc",
       reinterpret_cast<void *>(static_cast<hipChannelFormatDesc (*)(
                                    int, int, int, int, hipChannelFormatKind)>(
           hipCreateChannelDesc))}};
  for (const NamedFunction &Known : All)
    if (Known.Name == Name)
      return Known.Address;
  return nullptr;
}

// There is one version of each function.
hipError_t hipGetProcAddress(const char *Name, void **Function, int, uint64_t,
                             hipDriverProcAddressQueryResult *Outcome) {
  if (!Name || !Function)
    return finish(Error::InvalidValue);
  *Function = findFunction(
      Name, std::make_integer_sequence<int, __COUNTER__ - BeforeFirst - 1>());
  if (Outcome)
    *Outcome = *Function ? HIP_GET_PROC_ADDRESS_SUCCESS
                         : HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
  return finish(require(*Function));
}
