// Carries source lines through either emitter, as calls that stand for them.
// LLVM's backend emits no lines, and the lowering keeps only line tables.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <vector>

namespace llvm {
class DILocation;
class DISubprogram;
class Module;
} // namespace llvm

namespace hipshot::spirv {

/// Its argument is one more than an index into the LineMarks.
inline constexpr llvm::StringLiteral LineMarkName = "hipshot_line_mark";

struct LineMark {
  /// Of the function that holds the mark.
  const llvm::DISubprogram *Holder;
  /// Null where the code has no line.
  const llvm::DILocation *Location;
};
using LineMarks = std::vector<LineMark>;

/// Whether any of the module's sources was compiled with -g. All have line
/// tables, for the sake of errors.
bool asksForLines(const llvm::Module &M);

/// Adds a mark where each block begins, and where its line changes. The result
/// lasts as long as the module's context.
LineMarks markLines(llvm::Module &M);

} // namespace hipshot::spirv
