#include "LambdaNumbers.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/MangleNumberingContext.h"

using namespace clang;

/// The scope that Class is named in, if it is a lambda that was counted in
/// another.
static const DeclContext *properScope(const CXXRecordDecl &Class) {
  if (!Class.isLambda() || Class.getLambdaContextDecl() ||
      Class.getLambdaManglingNumber() == 0)
    return nullptr;
  const DeclContext *Counted = Class.getDeclContext();
  const DeclContext *Named = Counted->getRedeclContext()->getPrimaryContext();
  return Named == Counted ? nullptr : Named;
}

void hipshot::LambdaRenumberer::CompletedTagDefinition(
    const TagDecl *Completed) {
  // A class within a lambda bears the lambda's name before that is complete.
  for (const DeclContext *Scope = Completed; Scope;
       Scope = Scope->getParent()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(Scope);
    const DeclContext *Proper = Class ? properScope(*Class) : nullptr;
    if (!Proper || !Renumbered.insert(Class).second)
      continue;
    MangleNumberingContext &Counter =
        Class->getASTContext().getManglingNumberContext(Proper);
    CXXRecordDecl::LambdaNumbering Numbering = Class->getLambdaNumbering();
    Numbering.ManglingNumber =
        Counter.getManglingNumber(Class->getLambdaCallOperator());
    const_cast<CXXRecordDecl *>(Class)->setLambdaNumbering(Numbering);
  }
}
