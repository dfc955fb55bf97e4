#pragma once

#include "support/Status.h"

namespace hipshot {

struct ErrorText {
  Error Code;
  const char *Name, *Description;
};

/// For a code that HIP does not have, the text of Error::Unknown.
const ErrorText &textOf(Error Code);

} // namespace hipshot
