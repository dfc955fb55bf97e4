#pragma once

#include "backends/opencl/Api.h"

namespace hipshot::opencl {

/// Delays the main thread's exit until Launch has begun to run. Until then the
/// driver may be compiling it with static objects that exit would destroy, and
/// since it creates those late, no exit handler of ours runs early enough.
void startBeforeExit(EventRef Launch);

} // namespace hipshot::opencl
