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

enum class Stage { Start, Simplified, Last };
enum class Scope { Host, DeviceUnit, DeviceProgram };

struct PassEntry {
  StringLiteral Name;
  Stage When;
  Scope Where;
  bool (*Run)(Module &, ModuleAnalysisManager &);
};

/// Runs even at -O0, since a program is wrong without these passes.
struct RequiredPass : PassInfoMixin<RequiredPass> {
  explicit RequiredPass(const PassEntry &Info) : Info(Info) {}

  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses) {
    bool Applies = (Info.Where == Scope::Host) == (findTarget(M) == nullptr) &&
                   !(Info.Where == Scope::DeviceProgram && Relocatable);
    return Applies && Info.Run(M, Analyses) ? PreservedAnalyses::none()
                                            : PreservedAnalyses::all();
  }

  PassEntry Info;
};

} // namespace

static constexpr PassEntry Passes[] = {
    {"hipshot-stubs", Stage::Start, Scope::Host, rewriteLaunchStubs},
    {"hipshot-host-layout", Stage::Start, Scope::DeviceUnit, adoptHostLayout},
    {"hipshot-pointer-parameters", Stage::Start, Scope::DeviceUnit,
     exposePointerParameters},
    {"hipshot-seal-symbols", Stage::Start, Scope::DeviceProgram, sealSymbols},
    {"hipshot-facts", Stage::Last, Scope::DeviceProgram, recordFacts},
    {"hipshot-entry-wait", Stage::Last, Scope::DeviceProgram, insertEntryWaits},
};

static void addStage(ModulePassManager &Manager, Stage When) {
  for (const PassEntry &Info : Passes)
    if (Info.When == When)
      Manager.addPass(RequiredPass(Info));
}

static bool addByName(StringRef Name, ModulePassManager &Manager,
                      ArrayRef<PassBuilder::PipelineElement>) {
  const PassEntry *Found =
      find_if(Passes, [&](const PassEntry &Info) { return Info.Name == Name; });
  if (Found == std::end(Passes))
    return false;
  Manager.addPass(RequiredPass(*Found));
  return true;
}

void hipshot::registerPasses(PassBuilder &Builder) {
  Builder.registerPipelineParsingCallback(addByName);
  spirv::registerSpirvPasses(Builder);
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Manager, OptimizationLevel) {
        addStage(Manager, Stage::Start);
      });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Manager, OptimizationLevel, ThinOrFullLTOPhase) {
        addStage(Manager, Stage::Last);
      });
}

void hipshot::disableTables() { NoTables = true; }

void hipshot::deferToDeviceLink() { Relocatable = true; }

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "hipshot", LLVM_VERSION_STRING,
          registerPasses};
}
