#pragma once

#include "device/spirv/tool/Emit.h"
#include "device/spirv/tool/LineMarks.h"

namespace hipshot::spirv {

/// Replaces the marks in a valid module with OpLine, and with the scopes of
/// OpenCL.DebugInfo.100, without which drivers ignore a line.
Words emitLines(const Words &Binary, const LineMarks &Marks);

} // namespace hipshot::spirv
