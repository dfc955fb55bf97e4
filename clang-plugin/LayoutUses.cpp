#include "LayoutUses.h"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace hipshot;

namespace {

class UseFinder {
public:
  explicit UseFinder(const SharedTypes &Shared) : Shared(Shared) {}

  LayoutUses search(ArrayRef<const FunctionDecl *> Kernels);

private:
  void visit(const Stmt *Code);
  void visitExpression(const Expr &E);
  void visitCall(const CallExpr &Call);
  void follow(const Decl *Named);
  bool mayBeTheHosts(const Expr &Object) const;
  void useMember(const FieldDecl &Member, SourceLocation Where);
  void useStride(QualType Pointer, SourceLocation Where);
  void useBases(const CastExpr &Cast);
  void useWhole(QualType Type, SourceLocation Where);
  void useLongDouble(SourceLocation Where) {
    if (Shared.HasLongDouble && Uses.LongDouble.isInvalid())
      Uses.LongDouble = Where;
  }

  const SharedTypes &Shared;
  llvm::SetVector<const FunctionDecl *> Functions;
  llvm::SmallPtrSet<const CXXRecordDecl *, 8> UsedWhole;
  LayoutUses Uses;
};

} // namespace

/// False for a part of a temporary, or of a variable that only the device sees.
bool UseFinder::mayBeTheHosts(const Expr &Object) const {
  const Expr *E = Object.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(E);
      Member && isa<FieldDecl>(Member->getMemberDecl()))
    return Member->isArrow() ||
           Member->getMemberDecl()->getType()->isReferenceType() ||
           mayBeTheHosts(*Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E)) {
    const Expr *Base = Element->getBase()->IgnoreParenImpCasts();
    return !Base->getType()->isArrayType() || mayBeTheHosts(*Base);
  }
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return Shared.Variables.contains(
        dyn_cast<VarDecl>(Name->getDecl()->getCanonicalDecl()));
  const auto *Operator = dyn_cast<UnaryOperator>(E);
  return Operator && Operator->getOpcode() == UO_Deref;
}

void UseFinder::useMember(const FieldDecl &Member, SourceLocation Where) {
  if (Shared.Classes.contains(cast<CXXRecordDecl>(Member.getParent())))
    Uses.Members.try_emplace(&Member, Where);
}

void UseFinder::useStride(QualType Pointer, SourceLocation Where) {
  if (!Pointer->isPointerType())
    return;
  const CXXRecordDecl *Class = Pointer->getPointeeType()
                                   ->getBaseElementTypeUnsafe()
                                   ->getAsCXXRecordDecl();
  if (Shared.Classes.contains(Class))
    Uses.Sizes.try_emplace(Class, Where);
}

void UseFinder::useBases(const CastExpr &Cast) {
  if (Cast.path_empty())
    return;
  const Expr &Derived =
      Cast.getCastKind() == CK_BaseToDerived ? Cast : *Cast.getSubExpr();
  QualType Type = Derived.getType();
  const CXXRecordDecl *Class = Type->isPointerType()
                                   ? Type->getPointeeCXXRecordDecl()
                                   : Type->getAsCXXRecordDecl();
  for (const CXXBaseSpecifier *Base : Cast.path()) {
    if (Shared.Classes.contains(Class))
      Uses.Bases.try_emplace(Class, Cast.getExprLoc());
    Class = Base->getType()->getAsCXXRecordDecl();
  }
}

void UseFinder::useWhole(QualType Type, SourceLocation Where) {
  const CXXRecordDecl *Class =
      Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Shared.Classes.contains(Class) || !UsedWhole.insert(Class).second)
    return;
  for (const CXXBaseSpecifier &Base : Class->bases())
    useWhole(Base.getType(), Where);
  for (const FieldDecl *Member : Class->fields()) {
    useMember(*Member, Where);
    useWhole(Member->getType(), Where);
  }
}

void UseFinder::follow(const Decl *Named) {
  const FunctionDecl *Definition = nullptr;
  if (const auto *F = dyn_cast_or_null<FunctionDecl>(Named);
      F && F->hasBody(Definition))
    Functions.insert(Definition);
}

/// A function in another file may do anything with what it is given.
void UseFinder::visitCall(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (!Callee || Callee->hasBody())
    return;
  for (const ParmVarDecl *Parameter : Callee->parameters()) {
    QualType Pointee = Parameter->getType()->getPointeeType();
    if (Pointee.isNull())
      continue;
    useWhole(Pointee, Call.getExprLoc());
    if (isLongDouble(Pointee))
      useLongDouble(Call.getExprLoc());
  }
}

void UseFinder::visitExpression(const Expr &E) {
  SourceLocation Where = E.getExprLoc();
  if (E.isGLValue() && isLongDouble(E.getType()) && mayBeTheHosts(E))
    useLongDouble(Where);

  if (const auto *Name = dyn_cast<DeclRefExpr>(&E)) {
    follow(Name->getDecl());
  } else if (const auto *Member = dyn_cast<MemberExpr>(&E)) {
    follow(Member->getMemberDecl());
    if (const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl()))
      useMember(*Field, Where);
  } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&E)) {
    useStride(Element->getBase()->getType(), Where);
  } else if (const auto *Binary = dyn_cast<BinaryOperator>(&E)) {
    if (Binary->isAdditiveOp() || Binary->isCompoundAssignmentOp())
      useStride(E.getType(), Where);
  } else if (const auto *Unary = dyn_cast<UnaryOperator>(&E)) {
    if (Unary->isIncrementDecrementOp())
      useStride(E.getType(), Where);
  } else if (const auto *Cast = dyn_cast<CastExpr>(&E)) {
    useBases(*Cast);
  } else if (const auto *Call = dyn_cast<CallExpr>(&E)) {
    visitCall(*Call);
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(&E)) {
    follow(Construct->getConstructor());
    useWhole(E.getType(), Where);
  } else if (isa<InitListExpr, CXXParenListInitExpr>(E)) {
    useWhole(E.getType(), Where);
  }
}

void UseFinder::visit(const Stmt *Code) {
  // What sizeof names is not accessed, and a lambda's body counts once called.
  if (!Code || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(Code))
    return;
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Code)) {
    for (const Expr *Captured : Lambda->capture_inits())
      visit(Captured);
    return;
  }
  if (const auto *E = dyn_cast<Expr>(Code); E && !E->getType().isNull())
    visitExpression(*E);
  for (const Stmt *Part : Code->children())
    visit(Part);
}

LayoutUses UseFinder::search(ArrayRef<const FunctionDecl *> Kernels) {
  Functions.insert_range(Kernels);
  for (size_t Next = 0; Next < Functions.size(); ++Next) {
    const FunctionDecl *F = Functions[Next];
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(F))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        visit(Initializer->getInit());
    visit(F->getBody());
  }
  return std::move(Uses);
}

LayoutUses hipshot::findLayoutUses(ArrayRef<const FunctionDecl *> Kernels,
                                   const SharedTypes &Shared) {
  if (Shared.Classes.empty() && !Shared.HasLongDouble)
    return {};
  return UseFinder(Shared).search(Kernels);
}

LayoutUses hipshot::allLayoutUses(const SharedTypes &Shared) {
  LayoutUses All;
  for (const CXXRecordDecl *Class : Shared.Classes) {
    All.Sizes[Class] = All.Bases[Class] = Class->getLocation();
    for (const FieldDecl *Member : Class->fields())
      All.Members[Member] = Member->getLocation();
  }
  return All;
}
