// Makes a function a pass with a name, by which `opt` runs it and -print-after
// selects it. LLVM tells passes apart by their types, so each name is a type.
#pragma once

#include "llvm/ADT/FunctionExtras.h"
#include "llvm/IR/PassManager.h"

#include <algorithm>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace hipshot {

/// A string literal as a template's argument.
template <size_t Size> struct PassName {
  constexpr PassName(const char (&Name)[Size]) {
    std::copy_n(Name, Size, Text);
  }
  char Text[Size] = {};
};

/// Unit is a module or a function.
template <class Unit> struct PassDefinition {
  using Body = llvm::unique_function<llvm::PreservedAnalyses(
      Unit &, llvm::AnalysisManager<Unit> &)>;

  void addTo(llvm::PassManager<Unit> &Manager) && {
    Add(Manager, std::move(Run));
  }

  llvm::StringRef Name;
  Body Run;
  void (*Add)(llvm::PassManager<Unit> &, Body);
};

/// Runs a pass, and under -hipshot-debug says what that did to the unit's size.
template <class Unit>
llvm::PreservedAnalyses
runPass(const char *Name, typename PassDefinition<Unit>::Body &Run, Unit &IR,
        llvm::AnalysisManager<Unit> &Analyses);

template <PassName Name, class Unit>
struct NamedPass : llvm::PassInfoMixin<NamedPass<Name, Unit>> {
  static llvm::StringRef name() { return Name.Text; }
  /// Even at -O0, since a program is wrong without these passes.
  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(Unit &IR, llvm::AnalysisManager<Unit> &Analyses) {
    return runPass(Name.Text, Run, IR, Analyses);
  }

  PassDefinition<Unit>::Body Run;
};

template <PassName Name, class Unit = llvm::Module>
PassDefinition<Unit> definePass(typename PassDefinition<Unit>::Body Run) {
  return {Name.Text, std::move(Run), [](auto &Manager, auto Given) {
            Manager.addPass(NamedPass<Name, Unit>{{}, std::move(Given)});
          }};
}

/// Transform returns whether it changed the module.
template <PassName Name>
PassDefinition<llvm::Module>
definePass(bool (*Transform)(llvm::Module &, llvm::ModuleAnalysisManager &)) {
  return definePass<Name, llvm::Module>(
      [Transform](llvm::Module &M, llvm::ModuleAnalysisManager &Analyses) {
        return Transform(M, Analyses) ? llvm::PreservedAnalyses::none()
                                      : llvm::PreservedAnalyses::all();
      });
}

/// Transform needs no analysis, and preserves none.
template <PassName Name, class Unit>
PassDefinition<Unit> definePass(void (*Transform)(Unit &)) {
  return definePass<Name, Unit>([Transform](Unit &IR, auto &) {
    Transform(IR);
    return llvm::PreservedAnalyses::none();
  });
}

/// Tells Builder the names of the passes that List returns.
template <class Unit>
void namePasses(llvm::PassBuilder &Builder,
                std::function<std::vector<PassDefinition<Unit>>()> List);

} // namespace hipshot
