#pragma once

#include "core/Hooks.h"
#include "profile/Json.h"

namespace hipshot {

/// How a piece of work appears in a trace.
struct TraceLabel {
  std::string Name;
  const char *Category = "";
  JsonObject Details;
};

TraceLabel labelOf(const Submission &Work);

} // namespace hipshot
