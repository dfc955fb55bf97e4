// What a kernel that became a state machine tells the support library when its
// threads meet, and what it is told.
#pragma once

namespace hipshot::spirv {

/// A thread's state names the point that it waits at. Within a warp, the
/// threads in the lowest state run first.
enum ThreadState : unsigned {
  Starting = 0,
  FirstWarpState = 1,
  FirstBarrierState = 1U << 30,
  Finished = 1U << 31,
};

/// The operand of OpenCL's barrier.
constexpr unsigned LocalAndGlobalMemory = 3;

enum class Verdict : unsigned { Wait, Resume, Leave };

} // namespace hipshot::spirv
