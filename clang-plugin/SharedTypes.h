// The types of the memory that host and device share: whatever a kernel's
// arguments lead to, and the device variables that the host names.
#pragma once

#include "clang/AST/Type.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang {
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace hipshot {

struct SharedTypes {
  /// Classes are complete only once the whole file has been read.
  SharedTypes(llvm::ArrayRef<const clang::FunctionDecl *> Kernels,
              llvm::ArrayRef<const clang::VarDecl *> DeviceVariables);

  llvm::SetVector<const clang::CXXRecordDecl *> Classes;
  /// By their first declarations.
  llvm::SmallPtrSet<const clang::VarDecl *, 8> Variables;
  bool HasLongDouble = false;

private:
  void add(clang::QualType Type);
  void addCastArguments(const clang::Stmt &Code);
};

/// Also true of a complex one.
bool isLongDouble(clang::QualType Type);

} // namespace hipshot
