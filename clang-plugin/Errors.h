#pragma once

#include "clang/Basic/Diagnostic.h"

namespace hipshot {

/// The arguments of Format are streamed into the result.
template <unsigned N>
clang::DiagnosticBuilder reportError(clang::DiagnosticsEngine &Diagnostics,
                                     clang::SourceLocation Where,
                                     const char (&Format)[N]) {
  return Diagnostics.Report(
      Where,
      Diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, Format));
}

} // namespace hipshot
