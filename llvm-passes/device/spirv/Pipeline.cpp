#include "device/spirv/Pipeline.h"
#include "NamedPass.h"
#include "device/spirv/Passes.h"
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/check/Passes.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"

using namespace llvm;
using namespace hipshot;
using namespace hipshot::spirv;

namespace {

PreservedAnalyses inferSpaces(Function &F, FunctionAnalysisManager &Analyses) {
  return InferAddressSpacesPass(GenericSpace).run(F, Analyses);
}

std::vector<PassDefinition<Module>> modulePasses() {
  std::vector<PassDefinition<Module>> Passes;
  Passes.push_back(
      definePass<"hipshot-spirv-internalize">(internalizeFunctions));
  Passes.push_back(definePass<"hipshot-spirv-dispatch">(dispatchIndirectCalls));
  Passes.push_back(definePass<"hipshot-spirv-nesting">(unrollWarpRecursion));
  Passes.push_back(definePass<"hipshot-spirv-recursion">(lowerRecursion));
  Passes.push_back(definePass<"hipshot-spirv-inline">(inlineCalls));
  Passes.push_back(
      definePass<"hipshot-spirv-arguments">(copyModifiedArguments));
  Passes.push_back(definePass<"hipshot-spirv-stacks">(provideStacks));
  Passes.push_back(definePass<"hipshot-spirv-services">(lowerServices));
  Passes.push_back(definePass<"hipshot-spirv-checks">(insertChecks));
  Passes.push_back(definePass<"hipshot-spirv-serial">(addSerialForms));
  Passes.push_back(definePass<"hipshot-spirv-predicate">(predicatePoints));
  Passes.push_back(
      definePass<"hipshot-spirv-synchronization">(lowerSynchronization));
  Passes.push_back(definePass<"hipshot-spirv-guards">(guardAccesses));
  Passes.push_back(definePass<"hipshot-spirv-support">(linkSupportLibrary));
  Passes.push_back(definePass<"hipshot-spirv-variables">(placeVariables));
  Passes.push_back(definePass<"hipshot-spirv-parameters">(packParameters));
  Passes.push_back(definePass<"hipshot-spirv-prune">(pruneVariables));
  Passes.push_back(definePass<"hipshot-spirv-cut-switches">(cutSwitches));
  Passes.push_back(definePass<"hipshot-spirv-fold-barriers">(foldBarriers));
  return Passes;
}

std::vector<PassDefinition<Function>> functionPasses() {
  std::vector<PassDefinition<Function>> Passes;
  Passes.push_back(
      definePass<"hipshot-spirv-infer-spaces", Function>(inferSpaces));
  Passes.push_back(definePass<"hipshot-spirv-space-tests">(answerSpaceTests));
  Passes.push_back(definePass<"hipshot-spirv-hints">(dropHints));
  Passes.push_back(definePass<"hipshot-spirv-columns">(splitArraysOfStructs));
  Passes.push_back(definePass<"hipshot-spirv-poison">(removePoison));
  Passes.push_back(definePass<"hipshot-spirv-constants">(expandConstants));
  Passes.push_back(definePass<"hipshot-spirv-atomics">(lowerAtomics));
  Passes.push_back(definePass<"hipshot-spirv-memory-calls">(lowerMemoryCalls));
  Passes.push_back(definePass<"hipshot-spirv-composites">(splitComposites));
  Passes.push_back(definePass<"hipshot-spirv-intrinsics">(expandIntrinsics));
  Passes.push_back(definePass<"hipshot-spirv-halves">(lowerHalves));
  Passes.push_back(definePass<"hipshot-spirv-addresses">(lowerAddresses));
  Passes.push_back(
      definePass<"hipshot-spirv-switches", Function>(lowerSwitches));
  Passes.push_back(definePass<"hipshot-spirv-odd-integers">(growOddIntegers));
  Passes.push_back(
      definePass<"hipshot-spirv-wide-integers">(splitWideIntegers));
  Passes.push_back(definePass<"hipshot-spirv-booleans">(lowerBooleans));
  Passes.push_back(
      definePass<"hipshot-spirv-control-flow">(normalizeControlFlow));
  Passes.push_back(definePass<"hipshot-spirv-casts">(mergeCasts));
  Passes.push_back(definePass<"hipshot-spirv-pointer-types">(pinPointerTypes));
  Passes.push_back(definePass<"hipshot-spirv-check">(checkSubset));
  return Passes;
}

struct Stage {
  StringLiteral Name, Pipeline;
};

constexpr Stage Stages[] = {
    {"hipshot-spirv-clean", "function(sroa,early-cse,simplifycfg),globaldce"},
    {"hipshot-spirv-flatten",
     "hipshot-spirv-internalize,globaldce,strip-nonlinetable-debuginfo,"
     "function(sroa),hipshot-spirv-dispatch,globaldce,hipshot-spirv-nesting,"
     "hipshot-spirv-clean,hipshot-spirv-recursion,globaldce,"
     "hipshot-spirv-inline,hipshot-spirv-clean"},
    {"hipshot-spirv-abi",
     "hipshot-spirv-arguments,hipshot-spirv-stacks,"
     "function(sroa,hipshot-spirv-space-tests),"
     "hipshot-spirv-services,hipshot-spirv-checks,hipshot-spirv-serial,"
     "hipshot-spirv-predicate,hipshot-spirv-synchronization,"
     "hipshot-spirv-guards,hipshot-spirv-support,hipshot-spirv-inline,"
     "globaldce,hipshot-spirv-variables,hipshot-spirv-parameters"},
    {"hipshot-spirv-legalize",
     "hipshot-spirv-prune,hipshot-spirv-clean,"
     "function(lower-constant-intrinsics,hipshot-spirv-infer-spaces,"
     "hipshot-spirv-hints,hipshot-spirv-columns),"
     "hipshot-spirv-cut-switches,hipshot-spirv-fold-barriers,"
     "function(hipshot-spirv-poison,hipshot-spirv-constants,"
     "hipshot-spirv-atomics,hipshot-spirv-memory-calls,"
     // Intrinsics are expanded lane by lane. Some leave a freeze or a pair.
     "hipshot-spirv-composites,hipshot-spirv-intrinsics,hipshot-spirv-hints,"
     "hipshot-spirv-composites,hipshot-spirv-halves,hipshot-spirv-addresses,"
     "hipshot-spirv-switches,fix-irreducible,"
     "hipshot-spirv-odd-integers,hipshot-spirv-wide-integers,"
     "early-cse,dce,hipshot-spirv-booleans,hipshot-spirv-control-flow,"
     // Folding has brought these back.
     "hipshot-spirv-constants,hipshot-spirv-poison,hipshot-spirv-casts,dce,"
     "hipshot-spirv-pointer-types,hipshot-spirv-check),"
     "globaldce"},
};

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
        return false;
      });
  namePasses<Module>(Builder, modulePasses);
  namePasses<Function>(Builder, functionPasses);
}
