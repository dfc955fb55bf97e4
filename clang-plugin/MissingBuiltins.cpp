#include "MissingBuiltins.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Lookup.h"

using namespace clang;

/// In Clang's encoding. Empty if AMD has no such builtin.
static StringRef signatureOf(StringRef Name) {
  static constexpr std::pair<const char *, const char *> Builtins[] = {
#define BUILTIN(Name, Signature, Attributes) {#Name, Signature},
#include "clang/Basic/BuiltinsAMDGPU.def"
  };
  for (auto [Builtin, Signature] : Builtins)
    if (Name == Builtin)
      return Signature;
  return {};
}

static QualType decodeSignature(const char *Text, const ASTContext &Context) {
  SmallVector<QualType> Types;
  while (*Text && *Text != '.') {
    ASTContext::GetBuiltinTypeError Error = ASTContext::GE_None;
    bool IsConstant = false;
    Types.push_back(Context.DecodeTypeStr(Text, Context, Error, IsConstant,
                                          /*AllowTypeModifiers=*/true));
  }
  FunctionProtoType::ExtProtoInfo Info(
      Context.getDefaultCallingConvention(false, false));
  Info.Variadic = *Text == '.';
  return Context.getFunctionType(Types[0], ArrayRef(Types).drop_front(), Info);
}

static FunctionDecl *declareRefused(IdentifierInfo &Name, ASTContext &Context) {
  StringRef Signature = signatureOf(Name.getName());
  // Q begins a type that exists only on AMD's targets.
  if (Signature.empty() || Signature.contains('Q'))
    return nullptr;
  QualType Type = decodeSignature(Signature.str().c_str(), Context);
  auto *Function =
      FunctionDecl::Create(Context, Context.getTranslationUnitDecl(), {}, {},
                           &Name, Type, nullptr, SC_Extern);
  SmallVector<ParmVarDecl *> Parameters;
  for (QualType Parameter : Type->castAs<FunctionProtoType>()->param_types())
    Parameters.push_back(ParmVarDecl::Create(Context, Function, {}, {}, nullptr,
                                             Parameter, nullptr, SC_None, {}));
  Function->setParams(Parameters);
  Function->addAttr(CUDADeviceAttr::CreateImplicit(Context));
  Function->addAttr(ErrorAttr::CreateImplicit(
      Context, "only AMD's GPUs have this builtin", {}, ErrorAttr::GNU_error));
  return Function;
}

namespace {

class MissingBuiltinSource : public ExternalSemaSource {
  bool LookupUnqualified(LookupResult &Result, Scope *) override {
    IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
    if (!Name || !Name->getName().starts_with("__builtin_amdgcn_") ||
        Result.isForRedeclaration() ||
        Result.getLookupKind() != Sema::LookupOrdinaryName)
      return false;
    FunctionDecl *&Function = Declared[Name];
    if (!Function)
      Function = declareRefused(*Name, Result.getSema().getASTContext());
    if (Function)
      Result.addDecl(Function);
    return Function != nullptr;
  }

  llvm::DenseMap<const IdentifierInfo *, FunctionDecl *> Declared;
};

} // namespace

void hipshot::declareMissingBuiltins(CompilerInstance &Compiler) {
  Compiler.setExternalSemaSource(
      llvm::makeIntrusiveRefCnt<MissingBuiltinSource>());
}
