// The entry point for -fplugin. It annotates every kernel with its argument
// layout before Clang generates code for it, and registers the passes.

#include "AmdDialect.h"
#include "ArgumentLayout.h"
#include "Errors.h"
#include "ImplicitTypes.h"
#include "LambdaNumbers.h"
#include "LaunchSites.h"
#include "Listings.h"
#include "MissingBuiltins.h"
#include "MissingLibraries.h"
#include "NameExpressions.h"
#include "Pipeline.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;
using namespace hipshot;

/// Clang makes every const variable a __constant__ one. A host variable is then
/// emitted only if device code uses it. A __device__ one stays in NVIDIA's
/// global memory, since constant memory serialises a warp's different indices.
static void placeConstVariable(VarDecl &Variable) {
  const auto *Constant = Variable.getAttr<CUDAConstantAttr>();
  const ASTContext &Context = Variable.getASTContext();
  if (!Constant || !Constant->isImplicit() ||
      !Context.getLangOpts().CUDAIsDevice)
    return;
  bool OnDevice = Variable.hasAttr<CUDADeviceAttr>();
  // Being inline would give a file's own variable external linkage.
  if (!OnDevice && Variable.isExternallyVisible())
    Variable.setImplicitlyInline();
  if (OnDevice && Context.getTargetInfo().getTriple().isNVPTX())
    Variable.dropAttr<CUDAConstantAttr>();
}

namespace {

/// Where to write each of Listings.h, if anywhere.
struct ListingPaths {
  std::string Kernels, Classes, Origins, LoweredNames;
};

class KernelAnnotator : public SemaConsumer {
public:
  KernelAnnotator(ListingPaths Paths,
                  llvm::StringMap<std::string> DeviceSymbols)
      : Paths(std::move(Paths)), Names(std::move(DeviceSymbols)) {}

  ASTMutationListener *GetASTMutationListener() override { return &Lambdas; }

  void InitializeSema(Sema &Analysis) override {
    if (!Paths.LoweredNames.empty())
      supplyIntegerTypes(Analysis);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      visit(*D);
    return true;
  }

  void HandleInlineFunctionDefinition(FunctionDecl *F) override { visit(*F); }

  void HandleTranslationUnit(ASTContext &Context) override {
    if (!isSound(Context))
      return;
    checkSharedMemory(Context);
    // Copies, since reading a precompiled header's functions adds to the lists.
    if (Context.getLangOpts().CUDAIsDevice && RefusedKernels == 0 &&
        isSpecializing())
      annotateLaunches(llvm::to_vector(Hashes.keys()),
                       llvm::to_vector(HostFunctions));
    if (!Paths.Kernels.empty())
      listKernels(Paths.Kernels, Context, Names, Hashes);
    if (!Paths.Origins.empty())
      listOrigins(Paths.Origins, Context, Names);
    if (!Paths.LoweredNames.empty())
      listLoweredNames(Paths.LoweredNames, Context,
                       lowerNameExpressions(Context, Names));
  }

private:
  /// After an error of Clang's, types may be incomplete or have no layout.
  bool isSound(const ASTContext &Context) const {
    return Context.getDiagnostics().getNumErrors() <= RefusedKernels;
  }

  void visit(Decl &D) {
    if (auto *F = dyn_cast<FunctionDecl>(&D)) {
      if (F->hasAttr<CUDAGlobalAttr>() && F->doesThisDeclarationHaveABody() &&
          !F->isTemplated() && !Hashes.contains(F) &&
          isSound(F->getASTContext()))
        annotate(*F);
      // Only a function that the host runs can launch, or prepare a launch.
      if (F->doesThisDeclarationHaveABody() && !F->isTemplated() &&
          (F->hasAttr<CUDAHostAttr>() ||
           !(F->hasAttr<CUDAGlobalAttr>() || F->hasAttr<CUDADeviceAttr>())))
        HostFunctions.insert(F);
    } else if (auto *Variable = dyn_cast<VarDecl>(&D)) {
      placeConstVariable(*Variable);
      if (Variable->hasAttr<HIPManagedAttr>() && !Variable->isTemplated())
        HostsVariables.push_back(Variable);
    } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(D)) {
      for (Decl *Member : cast<DeclContext>(D).decls())
        visit(*Member);
    }
  }

  void annotate(FunctionDecl &Kernel) {
    std::optional<KernelLayout> Layout = layOutArguments(Kernel);
    Hashes[&Kernel] = Layout ? Layout->Hash : 0;
    if (!Layout) {
      ++RefusedKernels;
      return;
    }
    if (const KernelName &Name = Names.add(Kernel); Name.Replaces)
      Layout->Symbol = Name.Symbol;
    Kernel.addAttr(AnnotateAttr::CreateImplicit(
        Kernel.getASTContext(), toAnnotation(*Layout), nullptr, 0));
  }

  void checkSharedMemory(ASTContext &Context) {
    auto Kernels = llvm::to_vector(Hashes.keys());
    llvm::append_range(HostsVariables, Context.CUDADeviceVarODRUsedByHost);
    SharedTypes Shared(Kernels, HostsVariables);
    LayoutUses Uses = Context.getLangOpts().CUDAIsDevice
                          ? findLayoutUses(Kernels, Shared)
                          : allLayoutUses(Shared);
    if (Uses.LongDouble.isValid())
      reportError(Context.getDiagnostics(), Uses.LongDouble,
                  "device code accesses a long double that the host may "
                  "share, but the two lay it out differently; use double");
    if (!Paths.Classes.empty())
      listLayouts(Paths.Classes, Context, Uses);
  }

  ListingPaths Paths;
  LambdaRenumberer Lambdas;
  KernelNames Names;
  KernelHashes Hashes;
  llvm::SetVector<const FunctionDecl *> HostFunctions;
  /// The device variables that the host can reach.
  std::vector<const VarDecl *> HostsVariables;
  unsigned RefusedKernels = 0;
};

class HipshotAction : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Options) override {
    for (StringRef Option : Options) {
      if (Option == "no-tables") {
        disableTables();
      } else if (Option == "no-specialize") {
        disableSpecializing();
      } else if (Option.consume_front("profile-use=")) {
        useProfile(Option);
      } else if (Option.consume_front("layouts=")) {
        Paths.Kernels = Option;
      } else if (Option.consume_front("classes=")) {
        Paths.Classes = Option;
      } else if (Option.consume_front("origins=")) {
        Paths.Origins = Option;
      } else if (Option.consume_front("hiprtc=")) {
        Paths.LoweredNames = Option;
      } else if (Option.consume_front("device-origins=")) {
        DeviceSymbols = readOrigins(Option, Compiler.getDiagnostics());
      } else {
        reportError(Compiler.getDiagnostics(), {},
                    "unknown Hipshot plugin option '%0'; the options are "
                    "'no-tables', 'no-specialize', 'profile-use=FILE', "
                    "'layouts=FILE', 'classes=FILE', "
                    "'origins=FILE', 'device-origins=FILE' and 'hiprtc=FILE'")
            << Option;
        return false;
      }
    }
    return Compiler.getLangOpts().HIP;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    CodeGenOptions &Options = Compiler.getCodeGenOpts();
    // -fpass-plugin registers the passes itself.
    if (llvm::none_of(Options.PassPlugins, [](StringRef Path) {
          return Path.ends_with("libhipshot-plugin.so");
        }))
      Options.PassBuilderCallbacks.emplace_back(registerPasses);
    if (Compiler.getLangOpts().GPURelocatableDeviceCode)
      deferToDeviceLink();
    // What SPIR-V cannot express is found after Clang has gone, and the error
    // must still give a source line.
    if (Compiler.getASTContext().getTargetInfo().getTriple().isSPIRV() &&
        Options.getDebugInfo() == llvm::codegenoptions::NoDebugInfo)
      Options.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
    if (Compiler.getLangOpts().CUDAIsDevice &&
        !Compiler.getTarget().getTriple().isAMDGCN())
      acceptAmdDialect(Compiler.getTarget());
    declareMissingBuiltins(Compiler);
    explainMissingLibraries(Compiler.getPreprocessor());
    return std::make_unique<KernelAnnotator>(Paths, std::move(DeviceSymbols));
  }

  ListingPaths Paths;
  llvm::StringMap<std::string> DeviceSymbols;
};

} // namespace

// Clang's symbols are weak here (see CMakeLists.txt), and null under `opt`.
[[gnu::constructor]] static void registerWithClang() {
  auto *volatile GetVersion = getClangFullVersion;
  if (!GetVersion)
    return;
  std::string Version = GetVersion();
  if (!StringRef(Version).contains("version " CLANG_VERSION_MAJOR_STRING ".")) {
    llvm::errs()
        << "error: Hipshot's plugin needs Clang " CLANG_VERSION_MAJOR_STRING
           ", but was loaded into "
        << Version << "; use $(hipshot-config --clang)\n";
    std::_Exit(EXIT_FAILURE);
  }
  static const FrontendPluginRegistry::Add<HipshotAction> Registration(
      "hipshot", "packed launch stubs and table variants for HIP");
}
