#include "device/spirv/Pipeline.h"
#include "device/spirv/Passes.h"

#include "llvm/Passes/PassBuilder.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

template <class Unit> struct NamedPass : PassInfoMixin<NamedPass<Unit>> {
  StringLiteral Name;
  void (*Transform)(Unit &);

  constexpr NamedPass(StringLiteral Name, void (*Transform)(Unit &))
      : Name(Name), Transform(Transform) {}
  PreservedAnalyses run(Unit &IR, AnalysisManager<Unit> &) {
    Transform(IR);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

constexpr NamedPass<Module> ModulePasses[] = {
    {"hipshot-spirv-internalize", internalizeFunctions},
    {"hipshot-spirv-dispatch", dispatchIndirectCalls},
    {"hipshot-spirv-inline", inlineCalls},
    {"hipshot-spirv-prune", pruneVariables},
};

struct Stage {
  StringLiteral Name, Pipeline;
};

constexpr Stage Stages[] = {
    {"hipshot-spirv-clean", "function(sroa,early-cse,simplifycfg),globaldce"},
    {"hipshot-spirv-flatten",
     "hipshot-spirv-internalize,globaldce,hipshot-spirv-dispatch,globaldce,"
     "hipshot-spirv-clean,hipshot-spirv-inline,hipshot-spirv-clean"},
    {"hipshot-spirv-abi", "no-op-module"},
    {"hipshot-spirv-legalize",
     "hipshot-spirv-inline,hipshot-spirv-prune,hipshot-spirv-clean,strip"},
};

} // namespace

void hipshot::spirv::registerSpirvPasses(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [&Builder](StringRef Name, ModulePassManager &Passes,
                 ArrayRef<PassBuilder::PipelineElement>) {
        for (NamedPass<Module> Pass : ModulePasses)
          if (Name == Pass.Name) {
            Passes.addPass(std::move(Pass));
            return true;
          }
        for (const Stage &S : Stages)
          if (Name == S.Name) {
            cantFail(Builder.parsePassPipeline(Passes, S.Pipeline));
            return true;
          }
        return false;
      });
}
