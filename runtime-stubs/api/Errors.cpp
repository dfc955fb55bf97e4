#include "api/Entry.h"

using namespace hipshot;

namespace {

struct ErrorText {
  hipError_t Code;
  const char *Name, *Description;
};

constexpr ErrorText Texts[] = {
#define HIPSHOT_ERROR(Name, Value, Description) {Name, #Name, Description},
#include <hipshot/api/errors.def>
};

const ErrorText &textOf(hipError_t Code) {
  for (const ErrorText &Text : Texts)
    if (Text.Code == Code)
      return Text;
  return textOf(hipErrorUnknown);
}

hipError_t lookUp(hipError_t Code, const char *ErrorText::*Field,
                  const char **Result) {
  const ErrorText &Text = textOf(Code);
  return finish(Text.Code == Code ? store(Result, Text.*Field)
                                  : Error::InvalidValue);
}

} // namespace

hipError_t hipGetLastError() {
  return static_cast<hipError_t>(takeLastError());
}

hipError_t hipExtGetLastError() { return hipGetLastError(); }

hipError_t hipPeekAtLastError() {
  return static_cast<hipError_t>(peekLastError());
}

const char *hipGetErrorName(hipError_t Code) { return textOf(Code).Name; }

const char *hipGetErrorString(hipError_t Code) {
  return textOf(Code).Description;
}

hipError_t hipDrvGetErrorName(hipError_t Code, const char **Name) {
  return lookUp(Code, &ErrorText::Name, Name);
}

hipError_t hipDrvGetErrorString(hipError_t Code, const char **Description) {
  return lookUp(Code, &ErrorText::Description, Description);
}
