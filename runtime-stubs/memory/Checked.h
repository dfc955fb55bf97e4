#pragma once

namespace hipshot {

/// From now on, the checks of -fhipshot-check hear of every allocation while
/// they are on. Those made so far count as written. Thread-safe.
void showAllocationsToChecks();

} // namespace hipshot
