#include "compile/Unit.h"

#include "Installation.h"
#include "compile/Dependencies.h"
#include "support/Files.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace hipshot::driver {

Command clangDriver(const Options &Opts) {
  Command Clang = {clangPath(), "--driver-mode=g++", "-Qunused-arguments",
                   Opts.Optimization};
  // We remove a failed output, but Clang leaves its draft on a full disk.
  Clang.emplace_back("-fno-temp-file");
  // Clang cannot tell, as its diagnostics pass through a file.
  if (sys::Process::StandardErrHasColors())
    Clang.emplace_back("-fcolor-diagnostics");
  return Clang + systemFlags();
}

Unit::Unit(const Source &Input, std::string Output, const Options &Opts)
    : Input(Input), Output(std::move(Output)), Opts(Opts), Path(Input.Path) {
  if (Path == "-") {
    Path = scratchFile("stdin");
    writeFile(Path, readFile("-"));
  }
}

Command Unit::clang() const {
  Command Clang = clangDriver(Opts) + Opts.Common;
  // Makefiles pass one set of flags for their HIP and their C files.
  if (Input.Language == "c")
    std::erase_if(Clang, [](StringRef Flag) {
      return Flag.ltrim('-').starts_with("std=") && Flag.contains("++");
    });
  if (Input.Path == "-")
    Clang += {"-iquote", "."};
  return Clang + Flags{"-x", Input.Language, Path};
}

Flags Unit::hostFlags() const {
  Flags Result = Opts.HostOnly;
  // Or coverage notes and the like would go beside a temporary object.
  if (Opts.links())
    Result += {"-dumpdir", Opts.linkOutput() + "-"};
  return Opts.Verbose ? Result + Flags{"-v"} : Result;
}

Flags Unit::stageFlags() const {
  switch (Opts.LastStage) {
  case Stage::ListDependencies:
    return {Opts.Dependencies.Flag == "-MD" ? "-M" : "-MM"};
  case Stage::Preprocess:
    return {"-E"};
  case Stage::CheckSyntax:
    return {"-fsyntax-only"};
  default:
    Flags Result = {Opts.LastStage == Stage::Assembly ? "-S" : "-c"};
    return Opts.EmitLLVM ? Result + Flags{"-emit-llvm"} : Result;
  }
}

std::string Unit::nominalOutput() const {
  if (!Opts.Output.empty() && Opts.LastStage != Stage::ListDependencies)
    return Opts.Output;
  return withExtension(sys::path::filename(Input.Path), "o");
}

Flags Unit::dependencyFlags() {
  const DependencyOptions &Wanted = Opts.Dependencies;
  if (Wanted.Flag.empty() || Input.Language == "assembler" ||
      Input.Language == "ir")
    return {};
  DependencyFiles.push_back(scratchFile("dependencies"));
  // Clang ignores -MF when it compiles for a device.
  return Flags{Wanted.Flag,        "-MF",     DependencyFiles.back(), "-Xclang",
               "-dependency-file", "-Xclang", DependencyFiles.back()} +
         (Wanted.RuleTargets.empty() ? Flags{"-MQ", nominalOutput()}
                                     : Wanted.RuleTargets);
}

void Unit::finish() {
  if (Opts.LastStage != Stage::ListDependencies &&
      Opts.LastStage != Stage::CheckSyntax)
    writeOutput();
  if (DependencyFiles.empty())
    return;
  std::string File = Opts.Dependencies.File;
  if (File.empty())
    File = Opts.LastStage == Stage::ListDependencies
               ? Output
               : withExtension(nominalOutput(), "d");
  writeFile(claimOutput(File),
            mergeDependencies(DependencyFiles, Opts.Dependencies.PhonyRules));
}

namespace {

class HostUnit final : public Unit {
public:
  using Unit::Unit;

  std::vector<Task> begin() override {
    return {{clang() + hostFlags() + hostApiFlags() + dependencyFlags() +
             stageFlags() + Flags{"-o", producesCode() ? Output : Text}}};
  }

private:
  // Text waits its turn, as several units may share the standard output.
  void writeOutput() override {
    if (!producesCode())
      writeFile(Output, readFile(Text));
  }

  std::string Text = scratchFile("host.i");
};

} // namespace

std::unique_ptr<Unit> createHostUnit(const Source &Input, std::string Output,
                                     const Options &Opts) {
  return std::make_unique<HostUnit>(Input, std::move(Output), Opts);
}

} // namespace hipshot::driver
