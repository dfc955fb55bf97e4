#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace hipshot::opencl {

/// What the host's printf would print for one message of a ReportBuffer. A
/// conversion that is unknown or lacks its argument is left as it was written.
/// Message has a whole header, and otherwise any contents.
std::string formatMessage(std::span<const uint64_t> Message);

} // namespace hipshot::opencl
