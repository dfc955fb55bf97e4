// Copies and fills as hipMemcpy and hipMemset make them. Each returns early
// only where nothing but later work on its own device could tell.
#pragma once

#include "streams/Stream.h"

namespace hipshot {

/// A copy between two devices also follows the work on both null streams.
Status copyBlocking(Stream &On, const Copy &Work);

/// Call after the fills that began at To.
Status finishBlockingFill(Stream &On, const void *To);

} // namespace hipshot
