#include "SharedTypes.h"

#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

using namespace clang;
using namespace hipshot;

bool hipshot::isLongDouble(QualType Type) {
  if (const auto *Complex = Type->getAs<ComplexType>())
    Type = Complex->getElementType();
  return Type->isSpecificBuiltinType(BuiltinType::LongDouble);
}

void SharedTypes::add(QualType Type) {
  Type = QualType(Type->getBaseElementTypeUnsafe(), 0);
  if (Type->isPointerType() || Type->isReferenceType())
    return add(Type->getPointeeType());
  HasLongDouble |= isLongDouble(Type);
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (Class && Class->isCompleteDefinition())
    Classes.insert(Class);
}

/// Whether Value is a parameter, or a member of one.
static bool isPassedIn(const Expr *Value) {
  while (const auto *Member = dyn_cast<MemberExpr>(Value->IgnoreParenCasts()))
    Value = Member->getBase();
  const auto *Name = dyn_cast<DeclRefExpr>(Value->IgnoreParenCasts());
  return Name && isa<ParmVarDecl>(Name->getDecl());
}

/// A `void *` argument shows what it points to only where it is cast.
void SharedTypes::addCastArguments(const Stmt &Code) {
  if (const auto *Cast = dyn_cast<ExplicitCastExpr>(&Code);
      Cast && Cast->getType()->isPointerType() && isPassedIn(Cast))
    add(Cast->getType());
  for (const Stmt *Part : Code.children())
    if (Part)
      addCastArguments(*Part);
}

SharedTypes::SharedTypes(ArrayRef<const FunctionDecl *> Kernels,
                         ArrayRef<const VarDecl *> DeviceVariables) {
  for (const FunctionDecl *Kernel : Kernels) {
    for (const ParmVarDecl *Parameter : Kernel->parameters())
      add(Parameter->getType());
    if (const Stmt *Body = Kernel->getBody())
      addCastArguments(*Body);
  }
  for (const VarDecl *Variable : DeviceVariables) {
    Variables.insert(Variable->getCanonicalDecl());
    add(Variable->getType());
  }
  for (size_t Next = 0; Next < Classes.size(); ++Next) {
    const CXXRecordDecl *Class = Classes[Next];
    for (const CXXBaseSpecifier &Base : Class->bases())
      add(Base.getType());
    for (const FieldDecl *Field : Class->fields())
      add(Field->getType());
  }
}
