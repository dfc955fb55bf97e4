#include "api/Entry.h"
#include "support/ErrorText.h"

using namespace hipshot;

static hipError_t lookUp(hipError_t Code, const char *ErrorText::*Field,
                         const char **Result) {
  const ErrorText &Text = textOf(toError(Code));
  return finish(Text.Code == toError(Code) ? store(Result, Text.*Field)
                                           : Error::InvalidValue);
}

hipError_t hipGetLastError() {
  return static_cast<hipError_t>(takeLastError());
}

hipError_t hipExtGetLastError() { return hipGetLastError(); }

hipError_t hipPeekAtLastError() {
  return static_cast<hipError_t>(peekLastError());
}

const char *hipGetErrorName(hipError_t Code) {
  return textOf(toError(Code)).Name;
}

const char *hipGetErrorString(hipError_t Code) {
  return textOf(toError(Code)).Description;
}

hipError_t hipDrvGetErrorName(hipError_t Code, const char **Name) {
  return lookUp(Code, &ErrorText::Name, Name);
}

hipError_t hipDrvGetErrorString(hipError_t Code, const char **Description) {
  return lookUp(Code, &ErrorText::Description, Description);
}
