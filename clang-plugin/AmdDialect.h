#pragma once

namespace clang {
class TargetInfo;
} // namespace clang

namespace hipshot {

/// Has Clang parse for an NVIDIA or SPIR-V device what it parses for AMD's:
/// __int128, and the constraints and registers of AMD's assembly. Libraries
/// hold both in functions that most programs never call. The passes refuse
/// assembly that a kernel reaches.
void acceptAmdDialect(clang::TargetInfo &Device);

} // namespace hipshot
