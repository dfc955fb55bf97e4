#pragma once

#include "clang/AST/ASTMutationListener.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace hipshot {

/// In HIP a lambda's symbols hold its number within its scope, so that host and
/// device name it alike. Clang counts afresh in each block of a namespace, and
/// in each `extern "C"` block or enumeration, which gives two lambdas one name.
/// This listener has them all count with their namespace.
class LambdaRenumberer : public clang::ASTMutationListener {
  void CompletedTagDefinition(const clang::TagDecl *Completed) override;

  llvm::SmallPtrSet<const clang::CXXRecordDecl *, 8> Renumbered;
};

} // namespace hipshot
