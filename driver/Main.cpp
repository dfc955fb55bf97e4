// hipshot, also installed as hipcc.
#include "Installation.h"
#include "Options.h"
#include "compile/Unit.h"
#include "link/Link.h"
#include "support/Failure.h"
#include "support/Files.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hipshot::driver;

static constexpr StringLiteral Usage = R"(usage: hipshot [OPTION...] FILE...

Compiles and links HIP programs. Files named .hip, .cu, .cpp, .cc and .cxx are
HIP. Options not listed here go to Clang, and the default is -O3.

  --offload-arch=TARGET         spirv64, gfx950, sm_90, ...; may be repeated
                                (default: the GPUs found, else spirv64)
  --hipshot-offload-arch=LIST   build these in place of the AMD processors named
                                (default: $HIPSHOT_OFFLOAD_ARCH)
  --offload-device-only         write the device image; with -S, its text
  --offload-host-only           compile only the host's side
  --genco                       write a bundle for hipModuleLoad
  -fgpu-rdc                     link device code across files
  -static-hipshot               link the runtime statically
  -fhipshot-check[=LIST]        find bugs in kernels as they run on the CPU
  -fno-hipshot-tables           emit no table variants
  -Rpass=hipshot-tables         name each table
  -Rpass-missed=hipshot-tables  say what prevented one
  -fno-hipshot-specialize       specialise no kernel for its launches
  -fhipshot-profile-use=FILE    specialise for a run under HIPSHOT_PROFILE=FILE
  -Rpass=hipshot-specialize     say what each kernel is specialised for
  --spirv-translator=PATH       emit SPIR-V through this llvm-spirv
  --cuda-path=DIR               take ptxas and libdevice from DIR
  -save-temps                   keep each target's IR and assembly
  -v                            print the commands that run
)";

static void printVersion() {
  outs() << "HIP version: " << hipVersion()
         << "\nHipshot version: " HIPSHOT_VERSION "\n"
         << captureOutput(Command{clangPath(), "--version"} + systemFlags());
}

static std::string defaultOutput(const Source &Input, const Options &Opts,
                                 const Targets &Devices) {
  if (Opts.LastStage < Stage::Assembly)
    return "-";
  std::string Stem = sys::path::stem(Input.Path).str();
  bool Text = Opts.LastStage == Stage::Assembly;
  StringRef Extension = Opts.EmitLLVM ? (Text ? "ll" : "bc") : Text ? "s" : "o";
  if (Opts.Sides == Side::Device && Input.isHip()) {
    bool Bundled = Opts.BundleOutput.value_or(Devices.size() > 1);
    if (!Bundled)
      Stem += "-" + Devices.front()->name();
    if (Extension == "o")
      Extension = Bundled ? "hipfb" : Devices.front()->imageExtension();
  }
  return Stem + "." + Extension.str();
}

static void checkOutput(const Options &Opts) {
  if (Opts.Output.empty())
    return;
  if (!Opts.links() && Opts.Sources.size() > 1)
    fail("cannot specify -o when generating multiple output files");
  Flags Inputs = Opts.LinkFiles;
  for (const Source &Input : Opts.Sources)
    Inputs.push_back(Input.Path);
  for (const std::string &Input : Inputs)
    if (sys::fs::is_regular_file(Input) &&
        sys::fs::equivalent(Input, Opts.Output))
      fail("the output would overwrite the input '" + Input + "'");
}

/// Returns one output for each source.
static Flags compile(const Options &Opts) {
  Targets Devices;
  if (any_of(Opts.Sources, std::mem_fn(&Source::isHip)))
    Devices = selectTargets(Opts);

  Flags Outputs;
  std::vector<std::unique_ptr<Unit>> Units;
  for (const Source &Input : Opts.Sources) {
    std::string Output = Opts.Output;
    if (Opts.links())
      Output = scratchFile(sys::path::stem(Input.Path) + ".o");
    else if (Output.empty())
      Output = defaultOutput(Input, Opts, Devices);
    Outputs.push_back(claimOutput(Output));
    Units.push_back(Input.isHip() ? createHipUnit(Input, Output, Opts, Devices)
                                  : createHostUnit(Input, Output, Opts));
  }

  for (auto Step : {&Unit::begin, &Unit::resume}) {
    std::vector<Task> Tasks;
    for (const auto &Each : Units)
      append_range(Tasks, std::invoke(Step, Each));
    runSideBySide(Tasks);
  }
  for (const auto &Each : Units)
    Each->finish();
  return Outputs;
}

int main(int Argc, const char **Argv) {
  Options Opts = parseOptions({Argv, Argv + Argc});
  if (Opts.ShowHelp) {
    outs() << Usage;
    return 0;
  }
  if (Opts.ShowVersion) {
    printVersion();
    return 0;
  }
  if (Opts.Verbose)
    echoCommands();

  if (Opts.Sources.empty() && Opts.LinkArguments.empty()) {
    // Clang answers queries such as -dumpmachine, or says what is missing.
    runSideBySide(Task{clangDriver(Opts) + Opts.Common +
                       (Opts.Verbose ? Flags{"-v"} : Flags{})});
    return 0;
  }
  if (!Opts.links() && Opts.Sources.empty())
    fail("no source files; those of other names need -x hip before them");
  checkOutput(Opts);
  if (Opts.links())
    claimOutput(Opts.linkOutput());

  Flags Objects = compile(Opts);
  if (Opts.links())
    link(Opts, Objects);
  keepOutputs();
}
