// The plugin's part in -fhipshot-check: a compile for SPIR-V leaves its
// accesses as the source has them, and marks its module for hipshot-spirv.

#include "Errors.h"
#include "NamedPass.h"
#include "device/spirv/abi/check/Passes.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace hipshot;

static std::vector<std::string>
findSystemFolders(const HeaderSearchOptions &Search) {
  std::vector<std::string> Folders;
  for (const HeaderSearchOptions::Entry &Entry : Search.UserEntries) {
    if (Entry.Group < frontend::System)
      continue;
    llvm::SmallString<128> Folder(Entry.Path);
    std::ignore = llvm::sys::fs::make_absolute(Folder);
    llvm::sys::path::remove_dots(Folder, /*remove_dot_dot=*/true);
    Folders.push_back((Folder + "/").str());
  }
  return Folders;
}

static void prepareAtStart(llvm::PassBuilder &Builder,
                           const spirv::CheckRequest &Request) {
  auto Prepare = [Request](llvm::Module &M, llvm::ModuleAnalysisManager &) {
    spirv::prepareChecks(M, Request);
    return llvm::PreservedAnalyses::none();
  };
  Builder.registerPipelineStartEPCallback(
      [Prepare](llvm::ModulePassManager &Passes, llvm::OptimizationLevel) {
        definePass<"hipshot-prepare-checks", llvm::Module>(Prepare).addTo(
            Passes);
      });
}

namespace {

class ChecksAction : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  /// The one argument is a number that holds the checker::Kinds.
  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Options) override {
    for (StringRef Option : Options)
      if (Option.getAsInteger(10, Kinds))
        reportError(Compiler.getDiagnostics(), {},
                    "'%0' names no checks; use hipshot -fhipshot-check")
            << Option;
    return Kinds != 0 && Compiler.getTarget().getTriple().isSPIRV();
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    // The source still sees the macros of its own -O option. The device's
    // driver optimises the code once the checks are in it.
    CodeGenOptions &Options = Compiler.getCodeGenOpts();
    Options.OptimizationLevel = 0;
    Options.OptimizeSize = 0;
    // For the lines of variables. The pass below drops the rest of it.
    Options.setDebugInfo(llvm::codegenoptions::DebugInfoConstructor);
    // Ahead of Hipshot's other passes, one of which simplifies the code.
    Options.PassBuilderCallbacks.insert(
        Options.PassBuilderCallbacks.begin(),
        [Request =
             spirv::CheckRequest{
                 Kinds, findSystemFolders(Compiler.getHeaderSearchOpts())}](
            llvm::PassBuilder &Builder) { prepareAtStart(Builder, Request); });
    return std::make_unique<ASTConsumer>();
  }

  uint32_t Kinds = 0;
};

} // namespace

// Clang's symbols are null under `opt`.
[[gnu::constructor]] static void registerChecks() {
  if (auto *volatile GetVersion = getClangFullVersion; GetVersion)
    static const FrontendPluginRegistry::Add<ChecksAction> Registration(
        "hipshot_check", "checks of kernels that run on the CPU");
}
