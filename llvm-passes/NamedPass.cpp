// A release build of LLVM has no -debug-only, and its -stats prints nothing.
// The options here do their work for Hipshot's passes.

#include "NamedPass.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Debug.h"
#include "llvm/Support/ManagedStatic.h"

using namespace llvm;
using namespace hipshot;

#ifndef NDEBUG
namespace {

struct StatisticsPrinter {
  /// LLVM's list is made first, so that it is destroyed last.
  StatisticsPrinter() {
    EnableStatistics(/*DoPrintOnExit=*/false);
    GetStatistics();
  }
  ~StatisticsPrinter() {
    if (!GetStatistics().empty())
      PrintStatistics(errs());
  }
};

} // namespace

static void selectDebugOutput(const std::string &Name) {
  static SmallVector<std::string> Names;
  Names.push_back(Name);
  auto Types = map_to_vector(Names, std::mem_fn(&std::string::c_str));
  setCurrentDebugTypes(Types.data(), Types.size());
  DebugFlag = true;
}

static void printStatisticsAtExit(bool Wanted) {
  static ManagedStatic<StatisticsPrinter> Printer;
  if (Wanted)
    *Printer;
}

static cl::list<std::string>
    DebugPasses("hipshot-debug", cl::CommaSeparated, cl::value_desc("pass"),
                cl::desc("Print these passes' debug output"),
                cl::cb<void, const std::string &>(selectDebugOutput));
static cl::opt<bool> Statistics("hipshot-stats",
                                cl::desc("Print the passes' statistics"),
                                cl::cb<void, bool>(printStatisticsAtExit));
#endif

template <class Unit>
PreservedAnalyses hipshot::runPass(const char *Name,
                                   typename PassDefinition<Unit>::Body &Run,
                                   Unit &IR, AnalysisManager<Unit> &Analyses) {
  DEBUG_WITH_TYPE(Name, dbgs()
                            << Name << ": '" << IR.getName() << "' has "
                            << IR.getInstructionCount() << " instructions\n");
  PreservedAnalyses Preserved = Run(IR, Analyses);
  DEBUG_WITH_TYPE(Name, dbgs() << Name << ": '" << IR.getName() << "' now has "
                               << IR.getInstructionCount() << '\n');
  return Preserved;
}

template <class Unit>
void hipshot::namePasses(
    PassBuilder &Builder,
    std::function<std::vector<PassDefinition<Unit>>()> List) {
  if (auto *Instrumentation = Builder.getPassInstrumentationCallbacks())
    for (const PassDefinition<Unit> &Pass : List())
      Instrumentation->addClassToPassName(Pass.Name, Pass.Name);
  Builder.registerPipelineParsingCallback(
      [List = std::move(List)](StringRef Name, PassManager<Unit> &Manager,
                               ArrayRef<PassBuilder::PipelineElement>) {
        for (PassDefinition<Unit> &Pass : List()) {
          if (Pass.Name == Name) {
            std::move(Pass).addTo(Manager);
            return true;
          }
        }
        return false;
      });
}

template PreservedAnalyses hipshot::runPass(const char *,
                                            PassDefinition<Module>::Body &,
                                            Module &, ModuleAnalysisManager &);
template PreservedAnalyses hipshot::runPass(const char *,
                                            PassDefinition<Function>::Body &,
                                            Function &,
                                            FunctionAnalysisManager &);
template void
hipshot::namePasses(PassBuilder &,
                    std::function<std::vector<PassDefinition<Module>>()>);
template void
hipshot::namePasses(PassBuilder &,
                    std::function<std::vector<PassDefinition<Function>>()>);
