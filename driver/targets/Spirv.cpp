// Clang emits bitcode, and hipshot-spirv makes it a validated module.
#include "Installation.h"
#include "Options.h"
#include "support/Files.h"
#include "targets/Target.h"

using namespace llvm;

namespace hipshot::driver {
namespace {

/// The options of LLVM's that concern the passes in hipshot-spirv too.
bool showsPasses(StringRef Option) {
  return Option.starts_with("-print-") ||
         Option.starts_with("-filter-print-") ||
         Option.starts_with("-hipshot-debug") || Option == "-hipshot-stats";
}

class Spirv final : public Target {
public:
  using Target::Target;

  std::string bundleId() const override { return "hip-spirv64----generic"; }

  bool canBeChecked() const override { return true; }

  StringRef imageExtension() const override { return "spv"; }

  Flags offloadFlags() const override { return {"--offload=spirv64"}; }

  Flags deviceFlags() const override { return {"-nogpulib"}; }

  Flags irFlags() const override {
    // The reports of -fhipshot-check name variables by their names in the IR.
    return {"--target=spirv64", "-fno-discard-value-names"};
  }

  Task emitImage(Command Clang, const std::string &Output) const override {
    std::string Bitcode = scratchFile("device.bc");
    Command Emit = {require(prefix() + "/bin/hipshot-spirv"), Bitcode, "-o",
                    Output};
    if (!Opts.SpirvTranslator.empty())
      Emit.push_back("--translator=" + Opts.SpirvTranslator);
    for (auto [Flag, Value] : zip(Opts.Common, drop_begin(Opts.Common)))
      if (Flag == "-mllvm" && showsPasses(Value))
        Emit.push_back(Value);
    return {emitBitcode(std::move(Clang), Bitcode), Emit};
  }

  Command emitBitcode(Command Clang, const std::string &Output) const override {
    // The lines are for hipshot-spirv's errors.
    Clang += {"-Xclang", "-debug-info-kind=line-tables-only"};
    // It keeps them if the unit records this, so -fgpu-rdc links need no -g.
    if (Opts.Debug)
      Clang += {"-Xclang", "-dwarf-debug-flags", "-Xclang", "-g"};
    return Target::emitBitcode(std::move(Clang), Output);
  }

  Task emitText(Command Clang, const std::string &Output) const override {
    std::string Module = scratchFile("device.spv");
    Task Steps = emitImage(std::move(Clang), Module);
    Steps.push_back({toolchainTool("spirv-dis"), Module, "-o", Output});
    return Steps;
  }
};

} // namespace

std::unique_ptr<Target> createSpirvTarget(const Options &Opts) {
  return std::make_unique<Spirv>("spirv64", Opts);
}

} // namespace hipshot::driver
