#include "KernelNames.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Mangle.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace hipshot;

static UnsignedOrNone numberInScope(ASTContext &, const NamedDecl *) {
  return std::nullopt;
}

static UnsignedOrNone numberForPlace(ASTContext &Context,
                                     const NamedDecl *Named) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Named);
  if (!Class || !Class->isLambda())
    return std::nullopt;
  // The lambda's own place, and that of each macro that led to it.
  const SourceManager &Sources = Context.getSourceManager();
  std::string Places;
  for (SourceLocation Where = Class->getLocation();;
       Where = Sources.getImmediateExpansionRange(Where).getBegin()) {
    Places += Sources.getSpellingLoc(Where).printToString(Sources);
    if (Where.isFileID())
      return unsigned(llvm::xxh3_64bits(Places) % INT32_MAX) + 1;
  }
}

/// With a new mangler, whose numbers owe nothing to earlier names.
static std::string
mangleKernel(const FunctionDecl &Kernel,
             ItaniumMangleContext::DiscriminatorOverrideTy LambdaNumber) {
  ASTContext &Context = Kernel.getASTContext();
  std::unique_ptr<MangleContext> Mangler(ItaniumMangleContext::create(
      Context, Context.getDiagnostics(), LambdaNumber));
  if (!Mangler->shouldMangleDeclName(&Kernel))
    return Kernel.getName().str();
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Mangler->mangleName({&Kernel, KernelReferenceKind::Kernel}, Out);
  return Name;
}

/// Clang prints an unnamed type as its place.
static uint64_t hashPrintedName(const FunctionDecl &Kernel) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  const PrintingPolicy &Policy = Kernel.getASTContext().getPrintingPolicy();
  Kernel.getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  for (const ParmVarDecl *Parameter : Kernel.parameters())
    Parameter->getType().getCanonicalType().print(Out, Policy);
  return llvm::xxh3_64bits(Text);
}

const KernelName &KernelNames::add(const FunctionDecl &Kernel) {
  KernelName &Name = All[&Kernel];
  Name.Symbol = mangleKernel(Kernel, numberInScope);
  std::string Origin = mangleKernel(Kernel, numberForPlace);
  bool HasLambdas = Origin != Name.Symbol;
  if (StringRef(Name.Symbol).contains("$_") && !Kernel.isExternallyVisible()) {
    std::string Place = "_" + llvm::utohexstr(hashPrintedName(Kernel));
    // One macro may declare several.
    Place += "_" + std::to_string(TimesGiven[Origin + Place]++);
    Name.Symbol += Place;
    Origin += Place;
    Name.Replaces = true;
  }
  if (!HasLambdas)
    return Name;

  if (auto [Entry, IsNew] = ByOrigin.try_emplace(Origin, &Kernel); !IsNew) {
    All[Entry->second].Origin.clear();
    return Name;
  }
  Name.Origin = Origin;
  if (auto Found = DeviceSymbols.find(Origin); Found != DeviceSymbols.end()) {
    Name.Replaces |= Found->second != Name.Symbol;
    Name.Symbol = Found->second;
  }
  return Name;
}
