#include "Installation.h"

#include "support/Failure.h"

#include "hip/hip_version.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace hipshot::driver {

static const std::string Major = std::to_string(LLVM_VERSION_MAJOR);

static std::string realPath(const std::string &Path) {
  SmallString<128> Real;
  return sys::fs::real_path(Path, Real) ? Path : Real.c_str();
}

static std::string prefixOf(const std::string &Program) {
  return sys::path::parent_path(sys::path::parent_path(realPath(Program)))
      .str();
}

std::string hipVersion() {
  return (Twine(HIP_VERSION_MAJOR) + "." + Twine(HIP_VERSION_MINOR) + "." +
          Twine(HIP_VERSION_PATCH))
      .str();
}

const std::string &prefix() {
  static const std::string Prefix = prefixOf("/proc/self/exe");
  return Prefix;
}

std::string inToolchain(const Twine &Path) {
  static const std::string Root = realPath(prefix() + "/lib/hipshot/toolchain");
  return (Root + "/" + Path).str();
}

std::string require(std::string Path) {
  if (!sys::fs::exists(Path))
    fail("cannot find " + sys::path::filename(Path) + ": '" + Path +
         "' does not exist; rebuild or reinstall Hipshot");
  return Path;
}

static std::string resourceDirectory(const std::string &Clang) {
  return prefixOf(Clang) + "/lib/clang/" + Major;
}

static std::string findClang() {
  const char *Chosen = std::getenv("HIPSHOT_CLANG");
  if (!Chosen || !*Chosen)
    return toolchainTool("clang++");
  ErrorOr<std::string> Found = sys::findProgramByName(Chosen);
  if (!Found || !sys::fs::can_execute(*Found))
    fail("cannot find '" + Twine(Chosen) + "', which HIPSHOT_CLANG names");
  if (sys::fs::equivalent(*Found, prefix() + "/bin/hipshot"))
    fail("HIPSHOT_CLANG names '" + *Found + "', which is Hipshot's driver");
  return *Found;
}

static std::string checkVersion(std::string Clang) {
  // Asking costs a process, and the directory's name already tells.
  if (sys::fs::exists(resourceDirectory(Clang)))
    return Clang;
  std::string Banner = captureOutput({Clang, "--version"});
  if (!StringRef(Banner).contains("clang version " + Major + "."))
    fail("Hipshot's plugin needs Clang " + Major + ", but '" + Clang + "' is " +
         StringRef(Banner).split('\n').first);
  return Clang;
}

const std::string &clangPath() {
  static const std::string Clang = checkVersion(findClang());
  return Clang;
}

std::string pluginPath() {
  return require(prefix() + "/lib/libhipshot-plugin.so");
}

Flags pluginOption(const Twine &Option) {
  return {"-Xclang", "-plugin-arg-hipshot", "-Xclang", Option.str()};
}

Flags systemFlags() {
  // Found through the link /lib, GCC's headers would have paths that Ninja
  // cannot follow, and it would rebuild everything every time.
  return {"--no-default-config", "--target=x86_64-linux-gnu", "--sysroot=/",
          "--gcc-toolchain=/usr"};
}

Flags hostApiFlags() {
  return {"-D__HIP_PLATFORM_AMD__=1", "-isystem", prefix() + "/include"};
}

Flags hipHeaderFlags() {
  return {"-nogpuinc",
          "-isystem",
          prefix() + "/include",
          "-isystem",
          inToolchain("lib/clang/" + Major + "/include/cuda_wrappers"),
          "-include",
          "hipshot/prelude.h"};
}

Flags runtimeLinkFlags(bool Static) {
  std::string Directory = prefix() + "/lib";
  // A static runtime finds the CPU device through the run path too.
  Flags RunPath = {"-Xlinker", "-rpath", "-Xlinker", Directory};
  if (Static)
    return RunPath + Flags{Directory + "/libhipshot.a", "-pthread", "-ldl"};
  return RunPath + Flags{"-L" + Directory, "-lhipshot"};
}

} // namespace hipshot::driver
