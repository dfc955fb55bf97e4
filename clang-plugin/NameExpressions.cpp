#include "NameExpressions.h"

#include "Errors.h"
#include "SymbolNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Mangle.h"

using namespace clang;
using namespace hipshot;

/// Looks through `&`, and the cast that picks an overload.
static const ValueDecl *namedBy(const Expr *Expression) {
  Expression = Expression->IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Expression);
      Address && Address->getOpcode() == UO_AddrOf)
    return namedBy(Address->getSubExpr());
  const auto *Reference = dyn_cast<DeclRefExpr>(Expression);
  return Reference ? Reference->getDecl() : nullptr;
}

/// Empty for anything but a kernel or a variable in device memory.
static std::string clangSymbolOf(const ValueDecl &Named,
                                 const KernelNames &Names) {
  if (const auto *Kernel = dyn_cast<FunctionDecl>(&Named)) {
    if (!Kernel->hasAttr<CUDAGlobalAttr>())
      return {};
    const FunctionDecl *Definition = Kernel->getDefinition();
    return Definition ? Names.All.lookup(Definition).Symbol : "";
  }
  // Clang itself makes a host's constant a __constant__ one.
  const auto *Constant = Named.getAttr<CUDAConstantAttr>();
  if (!Named.hasAttr<CUDADeviceAttr>() && (!Constant || Constant->isImplicit()))
    return {};
  return ASTNameGenerator(Named.getASTContext()).getName(&Named);
}

/// What Clang appends so that the private symbols of linked files differ.
static std::string unitSuffixOf(const ValueDecl &Named) {
  const ASTContext &Context = Named.getASTContext();
  if (!Context.getLangOpts().GPURelocatableDeviceCode ||
      !Context.shouldExternalize(&Named))
    return {};
  return (isa<VarDecl>(Named) ? ".static." : ".intern.") +
         Context.getCUIDHash().str();
}

std::vector<std::string>
hipshot::lowerNameExpressions(ASTContext &Context, const KernelNames &Names) {
  const auto *Holder =
      Context.getTranslationUnitDecl()
          ->lookup(&Context.Idents.get("__hipshot_name_expressions"))
          .find_first<FunctionDecl>();
  if (!Holder)
    return {};
  std::vector<std::string> Symbols;
  for (const Decl *Member : Holder->decls()) {
    const auto *Binding = dyn_cast<VarDecl>(Member);
    if (!Binding || !Binding->hasInit())
      continue;
    const ValueDecl *Named = namedBy(Binding->getInit());
    std::string Symbol = Named ? clangSymbolOf(*Named, Names) : "";
    if (Symbol.empty())
      reportError(Context.getDiagnostics(), Binding->getInit()->getExprLoc(),
                  "a name expression must name a kernel that this source "
                  "defines, or a __device__ or __constant__ variable");
    else
      Symbols.push_back(portableSymbolName(Symbol + unitSuffixOf(*Named)));
  }
  return Symbols;
}
