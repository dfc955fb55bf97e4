#include "Pipeline.h"

#include "Passes.h"
#include "device/Target.h"
#include "device/spirv/Pipeline.h"

#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace hipshot;

static cl::opt<bool> NoTables("hipshot-no-tables",
                              cl::desc("Give no kernel a table variant"));
static cl::opt<bool>
    Relocatable("hipshot-relocatable",
                cl::desc("Leave tables and facts to the device link"));

namespace {

enum class Stage { Start, BeforeInlining, Simplified, Last };
enum class Scope { Host, DeviceUnit, DeviceProgram };

/// Runs even at -O0, since a program is wrong without these passes.
struct HipshotPass : PassInfoMixin<HipshotPass> {
  using Body = unique_function<bool(Module &, ModuleAnalysisManager &)>;

  HipshotPass(StringRef Name, Stage When, Scope Where, Body Run)
      : Name(Name), When(When), Where(Where), Run(std::move(Run)) {}

  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) {
    bool Applies = (Where == Scope::Host) == (findTarget(M) == nullptr) &&
                   !(Where == Scope::DeviceProgram && Relocatable);
    return Applies && Run(M, Analyses) ? PreservedAnalyses::none()
                                       : PreservedAnalyses::all();
  }

  StringRef Name;
  Stage When;
  Scope Where;
  Body Run;
};

} // namespace

static HipshotPass::Body tableVariants(PassBuilder &Builder,
                                       OptimizationLevel Level) {
  FunctionPassManager Simplify;
  if (Level != OptimizationLevel::O0)
    Simplify = Builder.buildFunctionSimplificationPipeline(
        Level, ThinOrFullLTOPhase::None);
  return [Simplify = std::move(Simplify)](
             Module &M, ModuleAnalysisManager &Analyses) mutable {
    return !NoTables && createTableVariants(M, Analyses, Simplify);
  };
}

/// In the order in which they run.
static auto allPasses(PassBuilder &Builder, OptimizationLevel Level) {
  using enum Stage;
  using enum Scope;
  return std::to_array<HipshotPass>({
      {"hipshot-stubs", Start, Host, rewriteLaunchStubs},
      {"hipshot-host-layout", Start, DeviceUnit, adoptHostLayout},
      {"hipshot-pointer-parameters", Start, DeviceUnit,
       exposePointerParameters},
      {"hipshot-weaken-restrict", Start, DeviceUnit, weakenRestrict},
      {"hipshot-array-bounds", Start, DeviceUnit, boundPointerArrays},
      {"hipshot-seal-symbols", Start, DeviceProgram, sealSymbols},
      {"hipshot-spill-constants", Start, DeviceProgram, spillConstants},
      {"hipshot-fold-math", BeforeInlining, DeviceUnit, foldMath},
      {"hipshot-facts", Simplified, DeviceProgram, recordFacts},
      {"hipshot-tables", Simplified, DeviceProgram,
       tableVariants(Builder, Level)},
      {"hipshot-widen-copies", Last, DeviceProgram, widenCopies},
      {"hipshot-settle-restrict", Last, DeviceProgram, settleRestrict},
      {"hipshot-finish-tables", Last, DeviceProgram, finishTableVariants},
      {"hipshot-branch-around", Last, DeviceProgram, branchAroundSlowMath},
      {"hipshot-check-math", Last, DeviceProgram, checkMath},
      {"hipshot-entry-wait", Last, DeviceProgram, insertEntryWaits},
  });
}

void hipshot::registerPasses(PassBuilder &Builder) {
  spirv::registerSpirvPasses(Builder);
  Builder.registerPipelineParsingCallback(
      [&Builder](StringRef Name, ModulePassManager &Manager,
                 ArrayRef<PassBuilder::PipelineElement>) {
        for (HipshotPass &Pass : allPasses(Builder, OptimizationLevel::O3)) {
          if (Pass.Name == Name) {
            Manager.addPass(std::move(Pass));
            return true;
          }
        }
        return false;
      });

  auto AddStage = [&Builder](Stage When) {
    return [&Builder, When](ModulePassManager &Manager, OptimizationLevel Level,
                            auto...) {
      for (HipshotPass &Pass : allPasses(Builder, Level))
        if (Pass.When == When)
          Manager.addPass(std::move(Pass));
    };
  };
  Builder.registerPipelineStartEPCallback(AddStage(Stage::Start));
  Builder.registerPipelineEarlySimplificationEPCallback(
      AddStage(Stage::BeforeInlining));
  Builder.registerOptimizerEarlyEPCallback(AddStage(Stage::Simplified));
  Builder.registerOptimizerLastEPCallback(AddStage(Stage::Last));
}

void hipshot::disableTables() { NoTables = true; }

void hipshot::deferToDeviceLink() { Relocatable = true; }

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "hipshot", LLVM_VERSION_STRING,
          registerPasses};
}
