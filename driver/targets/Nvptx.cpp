// Clang emits PTX, hipshot-ptx mends it, and ptxas makes it a cubin.
#include "Installation.h"
#include "Options.h"
#include "support/Failure.h"
#include "support/Files.h"
#include "targets/Target.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace hipshot::driver {
namespace {

/// Prefixes that may hold CUDA's files, the preferred first.
Flags cudaRoots(const Options &Opts) {
  if (!Opts.CudaPath.empty())
    return {Opts.CudaPath};
  Flags Roots = {inToolchain(".")};
  for (const char *Variable : {"CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX"})
    if (const char *Value = std::getenv(Variable))
      Roots.emplace_back(Value);
  if (ErrorOr<std::string> Ptxas = sys::findProgramByName("ptxas"))
    Roots.push_back(sys::path::parent_path(*Ptxas).str() + "/..");
  return Roots + Flags{"/usr/local/cuda", "/usr/lib/cuda", "/usr"};
}

class Nvptx final : public Target {
public:
  using Target::Target;

  std::string bundleId() const override {
    return "hip-nvptx64-nvidia-cuda--" + Name;
  }

  StringRef imageExtension() const override { return "cubin"; }

  Flags offloadFlags() const override {
    return {"--offload-targets=nvptx64-nvidia-cuda", "--offload-arch=" + Name,
            ptxVersionFlag(), noCudaFlag()};
  }

  Flags deviceFlags() const override {
    Flags Result = {"-nogpulib", "-Xclang", "-mlink-builtin-bitcode", "-Xclang",
                    findInCuda("nvvm/libdevice/libdevice.10.bc")};
    // On this target Clang heeds the user's flag only in CUDA.
    if (Opts.FlushSubnormals)
      Result.emplace_back("-Xclang=-fdenormal-fp-math-f32=preserve-sign");
    return Result + codeFlags();
  }

  Flags irFlags() const override {
    return Flags{"--target=nvptx64-nvidia-cuda", "-march=" + Name,
                 ptxVersionFlag(), noCudaFlag()} +
           codeFlags();
  }

  Task emitImage(Command Clang, const std::string &Output) const override {
    std::string Ptx = scratchFile("device.ptx");
    bool Optimize = Opts.Optimization != "-O0";
    Command Ptxas = {
        findInCuda("bin/ptxas"), "-arch=" + Name, Ptx, "-o", Output,
        Optimize ? "-O3" : "-O0"};
    if (Opts.Debug)
      Ptxas.emplace_back(Optimize ? "-lineinfo" : "-g");
    Task Steps = emitText(std::move(Clang), Ptx);
    Steps.push_back(Ptxas + Opts.PtxasFlags);
    return Steps;
  }

  Task emitText(Command Clang, const std::string &Output) const override {
    std::string Draft = scratchFile("draft.ptx");
    Task Steps = Target::emitText(std::move(Clang), Draft);
    Steps.push_back(
        {require(prefix() + "/bin/hipshot-ptx"), Draft, "-o", Output});
    return Steps;
  }

private:
  std::optional<std::string> lookInCuda(StringRef File) const {
    for (const std::string &Root : cudaRoots(Opts))
      if (std::string Path = Root + "/" + File.str(); sys::fs::exists(Path))
        return Path;
    return std::nullopt;
  }

  std::string findInCuda(StringRef File) const {
    if (std::optional<std::string> Path = lookInCuda(File))
      return *Path;
    fail("cannot find " + sys::path::filename(File) + ", which " + Name +
         " needs; install CUDA, or conda-forge's cuda-nvcc-tools and "
         "cuda-nvvm-tools, and give its prefix as --cuda-path= or CUDA_PATH");
  }

  /// CUDA 12.0 stops at PTX 8.0. Asking costs a process, and the toolchain's
  /// own ptxas is newer.
  bool readsPtx81() const {
    static const bool Answer = [&] {
      std::optional<std::string> Ptxas = lookInCuda("bin/ptxas");
      return !Ptxas || Ptxas->starts_with(inToolchain("")) ||
             !sys::fs::can_execute(*Ptxas) ||
             !StringRef(captureOutput({*Ptxas, "--version"}))
                  .contains("release 12.0,");
    }();
    return Answer;
  }

  /// The oldest PTX that has the processor, so that older ptxas can read it.
  /// 8.1 brings fp8's instructions, and more than 4 KiB of arguments.
  std::string ptxVersionFlag() const {
    unsigned Number = 0;
    StringRef(Name).drop_front(3).consumeInteger(10, Number);
    unsigned Version = Number == 88 || Number == 110 ? 90
                       : Number > 101                ? 88
                       : Number > 90                 ? 86
                       : readsPtx81()                ? 81
                                                     : 80;
    return "--cuda-feature=+ptx" + std::to_string(Version);
  }

  static Flags codeFlags() {
    return {
        // A loop that is not unrolled waits for each load in turn. That costs
        // more than a remainder's code, or a division to count a strided loop.
        "-mllvm=-unroll-remainder", "-mllvm=-scev-cheap-expansion-budget=32",
        // LLVM would test even a kernel's argument in every iteration, in case
        // threads disagree on it. A loop with a barrier is still left alone.
        "-mllvm=-enable-nontrivial-unswitch",
        // ptxas reduces strength itself, and knows what its registers cost.
        "-mllvm=-disable-lsr",
        // Both move arithmetic down to its use and leave its loads behind, each
        // of which then holds a register across every branch between.
        "-mllvm=-instcombine-code-sinking=false",
        "-mllvm=-disable-machine-sink",
        // No library converts between __int128 and floating point.
        "-mllvm=-expand-fp-convert-bits=64"};
  }

  /// Clang needs nothing from a CUDA installation, and warns about new ones.
  static std::string noCudaFlag() { return "--cuda-path=/dev/null"; }
};

} // namespace

std::unique_ptr<Target> createNvptxTarget(StringRef Name, const Options &Opts) {
  return std::make_unique<Nvptx>(Name, Opts);
}

} // namespace hipshot::driver
