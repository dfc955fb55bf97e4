#pragma once

#include <functional>

namespace hipshot::opencl::pocl {

/// Delays the main thread's exit until a launch has begun to run. Until then
/// the driver may be compiling it with static objects that exit would destroy,
/// and since it creates those late, no exit handler of ours runs early enough.
void startBeforeExit(std::function<bool()> HasStarted);

} // namespace hipshot::opencl::pocl
