#include "support/Lifetime.h"

#include <atomic>

namespace hipshot {

static std::atomic<bool> Exiting = false;

bool isExiting() { return Exiting.load(std::memory_order_relaxed); }

void noteExiting() { Exiting = true; }

} // namespace hipshot
