#include "ImplicitTypes.h"

#include "clang/AST/ASTContext.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Lookup.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

/// As on the host, so that a kernel's name is mangled as hipshot would.
static QualType integerTypeNamed(StringRef Name, const ASTContext &Context) {
  return llvm::StringSwitch<QualType>(Name)
      .Case("int8_t", Context.SignedCharTy)
      .Case("uint8_t", Context.UnsignedCharTy)
      .Case("int16_t", Context.ShortTy)
      .Cases({"uint16_t", "ushort"}, Context.UnsignedShortTy)
      .Case("int32_t", Context.IntTy)
      .Cases({"uint32_t", "uint"}, Context.UnsignedIntTy)
      .Cases({"int64_t", "intptr_t", "clock_t"}, Context.LongTy)
      .Cases({"uint64_t", "uintptr_t", "ulong"}, Context.UnsignedLongTy)
      .Default({});
}

namespace {

/// Clang asks it only for a name that it has not found.
class IntegerTypeSource : public ExternalSemaSource {
  bool LookupUnqualified(LookupResult &Result, Scope *) override {
    IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
    if (!Name || Result.isForRedeclaration() ||
        Result.getLookupKind() != Sema::LookupOrdinaryName)
      return false;
    ASTContext &Context = Result.getSema().getASTContext();
    QualType Type = integerTypeNamed(Name->getName(), Context);
    if (Type.isNull())
      return false;
    TypedefDecl *&Typedef = Declared[Name];
    if (!Typedef)
      Typedef = Context.buildImplicitTypedef(Type, Name->getName());
    Result.addDecl(Typedef);
    return true;
  }

  llvm::DenseMap<const IdentifierInfo *, TypedefDecl *> Declared;
};

} // namespace

void hipshot::supplyIntegerTypes(Sema &Analysis) {
  Analysis.addExternalSource(llvm::makeIntrusiveRefCnt<IntegerTypeSource>());
}
