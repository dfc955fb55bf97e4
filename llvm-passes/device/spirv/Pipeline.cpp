#include "device/spirv/Pipeline.h"
#include "device/spirv/Passes.h"
#include "device/spirv/abi/Passes.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"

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
    {"hipshot-spirv-nesting", boundIndirectNesting},
    {"hipshot-spirv-inline", inlineCalls},
    {"hipshot-spirv-arguments", copyModifiedArguments},
    {"hipshot-spirv-services", lowerServices},
    {"hipshot-spirv-synchronization", lowerSynchronization},
    {"hipshot-spirv-support", linkSupportLibrary},
    {"hipshot-spirv-variables", placeVariables},
    {"hipshot-spirv-parameters", packParameters},
    {"hipshot-spirv-prune", pruneVariables},
};

constexpr NamedPass<Function> FunctionPasses[] = {
    {"hipshot-spirv-hints", dropHints},
    {"hipshot-spirv-poison", removePoison},
    {"hipshot-spirv-constants", expandConstants},
    {"hipshot-spirv-atomics", lowerAtomics},
    {"hipshot-spirv-memory-calls", lowerMemoryCalls},
    {"hipshot-spirv-composites", splitComposites},
    {"hipshot-spirv-intrinsics", expandIntrinsics},
    {"hipshot-spirv-halves", lowerHalves},
    {"hipshot-spirv-addresses", lowerAddresses},
    {"hipshot-spirv-odd-integers", growOddIntegers},
    {"hipshot-spirv-wide-integers", splitWideIntegers},
    {"hipshot-spirv-booleans", lowerBooleans},
    {"hipshot-spirv-control-flow", normalizeControlFlow},
    {"hipshot-spirv-casts", mergeCasts},
    {"hipshot-spirv-pointer-types", pinPointerTypes},
    {"hipshot-spirv-check", checkSubset},
};

struct Stage {
  StringLiteral Name, Pipeline;
};

constexpr Stage Stages[] = {
    {"hipshot-spirv-clean", "function(sroa,early-cse,simplifycfg),globaldce"},
    {"hipshot-spirv-flatten",
     "hipshot-spirv-internalize,globaldce,strip-nonlinetable-debuginfo,"
     "function(sroa),hipshot-spirv-dispatch,globaldce,hipshot-spirv-nesting,"
     "hipshot-spirv-clean,hipshot-spirv-inline,hipshot-spirv-clean"},
    {"hipshot-spirv-abi",
     "hipshot-spirv-arguments,function(sroa),hipshot-spirv-services,"
     "hipshot-spirv-synchronization,hipshot-spirv-support,hipshot-spirv-inline,"
     "globaldce,hipshot-spirv-variables,hipshot-spirv-parameters"},
    {"hipshot-spirv-legalize",
     "hipshot-spirv-prune,hipshot-spirv-clean,"
     "function(lower-constant-intrinsics,hipshot-spirv-infer-spaces,"
     "hipshot-spirv-hints,hipshot-spirv-poison,hipshot-spirv-constants,"
     "hipshot-spirv-atomics,hipshot-spirv-memory-calls,"
     // Intrinsics are expanded lane by lane. Some leave a freeze or a pair.
     "hipshot-spirv-composites,hipshot-spirv-intrinsics,hipshot-spirv-hints,"
     "hipshot-spirv-composites,hipshot-spirv-halves,hipshot-spirv-addresses,"
     "lower-switch,fix-irreducible,"
     "hipshot-spirv-odd-integers,hipshot-spirv-wide-integers,"
     "early-cse,dce,hipshot-spirv-booleans,hipshot-spirv-control-flow,"
     // Folding has brought these back.
     "hipshot-spirv-constants,hipshot-spirv-poison,hipshot-spirv-casts,dce,"
     "hipshot-spirv-pointer-types,hipshot-spirv-check),"
     "globaldce,strip"},
};

bool addByName(StringRef Name, const auto &Table, auto &Passes) {
  for (auto Pass : Table)
    if (Name == Pass.Name) {
      Passes.addPass(std::move(Pass));
      return true;
    }
  return false;
}

} // namespace

void hipshot::spirv::registerSpirvPasses(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(
      [&Builder](StringRef Name, ModulePassManager &Passes,
                 ArrayRef<PassBuilder::PipelineElement>) {
        for (const Stage &S : Stages)
          if (Name == S.Name) {
            cantFail(Builder.parsePassPipeline(Passes, S.Pipeline));
            return true;
          }
        return addByName(Name, ModulePasses, Passes);
      });
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, FunctionPassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != "hipshot-spirv-infer-spaces")
          return addByName(Name, FunctionPasses, Passes);
        Passes.addPass(InferAddressSpacesPass(GenericSpace));
        return true;
      });
}
