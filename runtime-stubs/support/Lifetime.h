// Where the process is in its life. Thread-safe, and starts nothing.
#pragma once

namespace hipshot {

bool isExiting();
void noteExiting();

} // namespace hipshot
