#include "support/ErrorText.h"

namespace hipshot {

static constexpr ErrorText Texts[] = {
#define HIPSHOT_ERROR(Name, Value, Description)                                \
  {Error(Value), #Name, Description},
#include <hipshot/api/errors.def>
};

const ErrorText &textOf(Error Code) {
  for (const ErrorText &Text : Texts)
    if (Text.Code == Code)
      return Text;
  return textOf(Error::Unknown);
}

} // namespace hipshot
