// Which parts of the shared types' layouts device code depends on. A class may
// well differ between host and device in parts that no kernel touches.
#pragma once

#include "SharedTypes.h"

#include "llvm/ADT/MapVector.h"

namespace hipshot {

/// Each with the first place that depends on it.
struct LayoutUses {
  llvm::MapVector<const clang::FieldDecl *, clang::SourceLocation> Members;
  llvm::MapVector<const clang::CXXRecordDecl *, clang::SourceLocation> Sizes;
  /// The classes that are converted to or from their bases.
  llvm::MapVector<const clang::CXXRecordDecl *, clang::SourceLocation> Bases;
  /// Of a long double that may be the host's. Invalid if there is none.
  clang::SourceLocation LongDouble;
};

/// Searches the kernels, and the functions that they lead to.
LayoutUses findLayoutUses(llvm::ArrayRef<const clang::FunctionDecl *> Kernels,
                          const SharedTypes &Shared);

/// The host's side of the comparison: every member and size.
LayoutUses allLayoutUses(const SharedTypes &Shared);

} // namespace hipshot
