#include "device/spirv/tool/Lower.h"
#include "device/spirv/Pipeline.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace hipshot;

namespace {

/// Inlining and table variants repeat an instruction, and so its error.
class ErrorPrinter : public DiagnosticHandler {
public:
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    auto *Unsupported = dyn_cast<DiagnosticInfoUnsupported>(&Info);
    if (!Unsupported)
      return false;
    std::string Place =
        Unsupported->isLocationAvailable()
            ? Unsupported->getLocationStr()
            : Unsupported->getFunction().getParent()->getSourceFileName();
    std::string Message = Unsupported->getMessage().str();
    bool IsNote = Info.getSeverity() == DS_Note;
    if (!IsNote)
      Repeated = !Printed.insert(Place + Message).second;
    if (!Repeated)
      (IsNote ? WithColor::note(errs(), Place)
              : WithColor::error(errs(), Place))
          << Message << '\n';
    return true;
  }

private:
  StringSet<> Printed;
  bool Repeated = false;
};

} // namespace

void spirv::printDiagnostics(LLVMContext &Context) {
  Context.setDiagnosticHandler(std::make_unique<ErrorPrinter>());
}

bool spirv::runStage(StringRef Stage, Module &M, TargetMachine &Machine) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Components;
  ModuleAnalysisManager Modules;
  // Not all the standard instrumentation, which would skip optnone functions.
  PassInstrumentationCallbacks Callbacks;
  PrintIRInstrumentation Printer;
  Printer.registerCallbacks(Callbacks);
  PassBuilder Builder(&Machine, PipelineTuningOptions(), std::nullopt,
                      &Callbacks);
  registerSpirvPasses(Builder);
  Builder.registerLoopAnalyses(Loops);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerCGSCCAnalyses(Components);
  Builder.registerModuleAnalyses(Modules);
  Builder.crossRegisterProxies(Loops, Functions, Components, Modules);

  ModulePassManager Passes;
  cantFail(Builder.parsePassPipeline(Passes, Stage));
  Passes.run(M, Modules);
  return !M.getContext().getDiagHandlerPtr()->HasErrors;
}
