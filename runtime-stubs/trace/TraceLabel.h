#pragma once

#include "contract/Backend.h"
#include "trace/Json.h"

namespace hipshot {

/// One call into a backend: a command, a gathered burst or an explicit graph.
struct Submission {
  std::span<const GraphStep> Steps;
  enum { Direct, Gathered, Graph } Route = Direct;
};

/// How a piece of work appears in a trace.
struct TraceLabel {
  std::string Name;
  const char *Category = "";
  JsonObject Details;
};

TraceLabel labelOf(const Submission &Work);

} // namespace hipshot
