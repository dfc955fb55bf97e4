#pragma once

namespace clang {
class CompilerInstance;
} // namespace clang

namespace hipshot {

/// Declares each of AMD's builtins that the device library lacks when the
/// program first names it. Only a call that is generated is then an error.
void declareMissingBuiltins(clang::CompilerInstance &Compiler);

} // namespace hipshot
