#include "Pipeline.h"

#include "Passes.h"
#include "Schedule.h"
#include "device/Target.h"
#include "device/effects/TraceAnalysis.h"
#include "device/specialize/Passes.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace hipshot;

static cl::opt<bool> NoTables("hipshot-no-tables",
                              cl::desc("Give no kernel a table variant"));
static cl::opt<bool>
    NoSpecializing("hipshot-no-specialize",
                   cl::desc("Specialise no kernel for its launches"));
static cl::opt<std::string>
    ProfilePath("hipshot-profile-use",
                cl::desc("Specialise kernels for this profile"));
static cl::opt<bool>
    Relocatable("hipshot-relocatable",
                cl::desc("Leave tables and facts to the device link"));

static auto tableVariants(PassBuilder &Builder, OptimizationLevel Level) {
  FunctionPassManager Simplify;
  if (Level != OptimizationLevel::O0)
    Simplify = Builder.buildFunctionSimplificationPipeline(
        Level, ThinOrFullLTOPhase::None);
  return [Simplify = std::move(Simplify)](
             Module &M, ModuleAnalysisManager &Analyses) mutable {
    return NoTables ? PreservedAnalyses::all()
                    : createTableVariants(M, Analyses, Simplify);
  };
}

static auto specializedVariants(PassBuilder &Builder, OptimizationLevel Level) {
  std::optional<FunctionPassManager> Simplify;
  if (Level != OptimizationLevel::O0 && !Level.isOptimizingForSize())
    Simplify = Builder.buildFunctionSimplificationPipeline(
        Level, ThinOrFullLTOPhase::None);
  return [Simplify = std::move(Simplify)](
             Module &M, ModuleAnalysisManager &Analyses) mutable {
    return specializeKernels(
        M, Analyses, Simplify && isSpecializing() ? &*Simplify : nullptr);
  };
}

static Schedule sharedPasses(PassBuilder &Builder, OptimizationLevel Level) {
  using enum Stage;
  using enum Scope;
  Schedule Passes;
  Passes.add<"hipshot-stubs">(Start, Host, rewriteLaunchStubs);
  Passes.add<"hipshot-uninitialised">(Start, DeviceUnit, allowUninitialised);
  Passes.add<"hipshot-static-variables">(Start, DeviceUnit,
                                         joinStaticVariables);
  Passes.add<"hipshot-host-layout">(Start, DeviceUnit, adoptHostLayout);
  Passes.add<"hipshot-expect-launches">(Start, DeviceUnit,
                                        [](Module &M, ModuleAnalysisManager &) {
                                          return expectLaunches(M, ProfilePath);
                                        });
  Passes.add<"hipshot-pointer-parameters">(Start, DeviceUnit,
                                           exposePointerParameters);
  Passes.add<"hipshot-weaken-restrict">(Start, DeviceUnit, weakenRestrict);
  Passes.add<"hipshot-array-bounds">(Start, DeviceUnit, boundPointerArrays);
  Passes.add<"hipshot-lockstep">(Start, DeviceUnit, keepWavesInLockstep);
  Passes.add<"hipshot-seal-symbols">(Start, DeviceProgram, sealSymbols);
  Passes.add<"hipshot-logarithms">(Simplified, Host, foldLogarithms);
  Passes.add<"hipshot-facts">(Simplified, DeviceProgram, recordFacts);
  Passes.add<"hipshot-tables">(Simplified, DeviceProgram,
                               tableVariants(Builder, Level));
  Passes.add<"hipshot-specialize">(Simplified, DeviceProgram,
                                   specializedVariants(Builder, Level));
  Passes.add<"hipshot-settle-restrict">(Last, DeviceProgram, settleRestrict);
  Passes.add<"hipshot-review-specialized">(Last, DeviceProgram,
                                           reviewSpecialized);
  Passes.add<"hipshot-finish-tables">(Last, DeviceProgram, finishTableVariants);
  Passes.add<"hipshot-remainders">(Last, DeviceProgram, defineRemaindersByZero);
  Passes.add<"hipshot-shared-alignment">(Last, DeviceProgram,
                                         alignSharedVariables);
  Passes.add<"hipshot-check-math">(Last, DeviceProgram, checkMath);
  return Passes;
}

/// Makes a pass leave alone the modules outside its scope, and those of other
/// targets if it has an Owner.
static void confine(ScheduledPass &Entry, const Target *Owner) {
  Entry.Pass.Run = [Run = std::move(Entry.Pass.Run), Where = Entry.Where,
                    Owner](Module &M, ModuleAnalysisManager &Analyses) mutable {
    const Target *Device = findTarget(M);
    bool Applies = (Where == Scope::Host) == (Device == nullptr) &&
                   !(Where == Scope::DeviceProgram && Relocatable) &&
                   (!Owner || Owner == Device);
    return Applies ? Run(M, Analyses) : PreservedAnalyses::all();
  };
}

/// The passes of one stage, or of all, in the order in which they were added.
static std::vector<PassDefinition<Module>> passesOf(std::optional<Stage> When,
                                                    PassBuilder &Builder,
                                                    OptimizationLevel Level) {
  Schedule All = sharedPasses(Builder, Level);
  for (ScheduledPass &Entry : All.Passes)
    confine(Entry, nullptr);
  for (const Target *Owner : allTargets()) {
    size_t Earlier = All.Passes.size();
    if (Owner->SchedulePasses)
      Owner->SchedulePasses(All);
    for (ScheduledPass &Entry : drop_begin(All.Passes, Earlier))
      confine(Entry, Owner);
  }

  std::vector<PassDefinition<Module>> Chosen;
  for (ScheduledPass &Entry : All.Passes)
    if (!When || Entry.When == When)
      Chosen.push_back(std::move(Entry.Pass));
  return Chosen;
}

void hipshot::registerPasses(PassBuilder &Builder) {
  Builder.registerAnalysisRegistrationCallback(
      [](ModuleAnalysisManager &Analyses) {
        Analyses.registerPass([] { return PointerTraceAnalysis(); });
      });
  namePasses<Module>(Builder, [&Builder] {
    return passesOf(std::nullopt, Builder, OptimizationLevel::O3);
  });
  for (const Target *Each : allTargets())
    if (Each->NameLaterPasses)
      Each->NameLaterPasses(Builder);

  auto AddStage = [&Builder](Stage When) {
    return [=, &Builder](ModulePassManager &Manager, OptimizationLevel Level,
                         auto...) {
      for (PassDefinition<Module> &Pass : passesOf(When, Builder, Level))
        std::move(Pass).addTo(Manager);
    };
  };
  using enum Stage;
  Builder.registerPipelineStartEPCallback(AddStage(Start));
  Builder.registerPipelineEarlySimplificationEPCallback(
      AddStage(BeforeInlining));
  Builder.registerOptimizerEarlyEPCallback(AddStage(Simplified));
  Builder.registerOptimizerLastEPCallback(AddStage(Optimized));
  Builder.registerOptimizerLastEPCallback(AddStage(Last));
}

void hipshot::disableTables() { NoTables = true; }

void hipshot::disableSpecializing() { NoSpecializing = true; }

bool hipshot::isSpecializing() { return !NoSpecializing; }

void hipshot::useProfile(StringRef Path) { ProfilePath = Path.str(); }

void hipshot::deferToDeviceLink() { Relocatable = true; }

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "hipshot", LLVM_VERSION_STRING,
          registerPasses};
}
