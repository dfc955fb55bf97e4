// Runs hipshot-rtc. Thread-safe.
#pragma once

#include "Protocol.h"

namespace hipshot::rtc {

/// Fills in the request's device, and waits for the reply. Without a reply, Log
/// says why.
std::optional<Reply> runCompiler(Request &Job, std::string &Log);

} // namespace hipshot::rtc
