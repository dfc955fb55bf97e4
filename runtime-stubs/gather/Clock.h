#pragma once

#include <chrono>

namespace hipshot::gather {

using namespace std::chrono_literals;
using Time = std::chrono::nanoseconds;

/// Steady, and never zero. Alone in its file, so that tests can set the time.
Time now();

} // namespace hipshot::gather
