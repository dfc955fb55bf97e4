// Guesses the values that host code computes, from the assignments and calls in
// one translation unit. It pays no heed to their order, so a variable has a
// value only if everything that sets it agrees.
#pragma once

#include "clang/AST/APValue.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace clang {
class CUDAKernelCallExpr;
class Expr;
class FieldDecl;
class FunctionDecl;
class VarDecl;
} // namespace clang

namespace hipshot {

/// Members within members, the outermost first.
using MemberPath = llvm::SmallVector<const clang::FieldDecl *, 2>;

class HostValues {
public:
  explicit HostValues(clang::ASTContext &Context) : Context(Context) {}

  /// Call for every function before asking anything.
  void study(const clang::FunctionDecl &Function);
  llvm::ArrayRef<const clang::CUDAKernelCallExpr *> launches() const {
    return Launches;
  }

  /// The integer or floating-point number at Path in the value of E.
  std::optional<clang::APValue> numberOf(const clang::Expr &E,
                                         const MemberPath &Path = {});

  /// The expressions from which that part of E's value may come, past
  /// variables, parameters and copies. A null one stands for those that are not
  /// known.
  llvm::SmallVector<const clang::Expr *> sourcesOf(const clang::Expr &E,
                                                   const MemberPath &Path = {});

private:
  struct Assignment {
    MemberPath Path;
    /// Null if anything may be assigned.
    const clang::Expr *Value;
    bool ByCall = false;
  };
  using Sources = llvm::SmallVectorImpl<const clang::Expr *>;

  void noteAssignment(const clang::Expr &Target, const clang::Expr *Value);
  void follow(const clang::Expr *E, MemberPath Path, Sources &Found);
  void followVariable(const clang::VarDecl &Variable, const MemberPath &Path,
                      Sources &Found);
  std::optional<clang::APValue> agreedNumber(const clang::Expr &E,
                                             const MemberPath &Path);
  std::optional<clang::APValue> compute(const clang::Expr &E);

  clang::ASTContext &Context;
  /// A call assigns to its callee's parameters.
  llvm::DenseMap<const clang::VarDecl *, llvm::SmallVector<Assignment, 1>>
      Assignments;
  llvm::SmallVector<const clang::CUDAKernelCallExpr *> Launches;
  /// Ends the search through cycles and through very long chains.
  unsigned StepsLeft = 0;
};

} // namespace hipshot
