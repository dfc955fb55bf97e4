// What builds ask of ROCm's tools.
#include "Installation.h"
#include "config/Query.h"
#include "targets/Replacement.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

#include <hip/hip_version.h>

using namespace llvm;

namespace hipshot::driver {
namespace {

constexpr char Platform[] = "amd", Compiler[] = "clang", Runtime[] = "rocclr";

/// The compilers there are the driver.
std::string clangDirectory() { return prefix() + "/llvm/bin"; }

std::string hostFlags() { return forShell(hostApiFlags()); }

std::string fullConfiguration() {
  return join(Flags{"HIP version: " + hipVersion(), "", "==hipconfig",
                    "HIP_PATH           :" + prefix(),
                    "ROCM_PATH          :" + prefix(),
                    std::string("HIP_COMPILER       :") + Compiler,
                    std::string("HIP_PLATFORM       :") + Platform,
                    std::string("HIP_RUNTIME        :") + Runtime,
                    "CPP_CONFIG         :" + hostFlags(), "", "==hip-clang",
                    "HIP_CLANG_PATH     :" + clangDirectory()},
              "\n");
}

std::string checkPath() {
  ErrorOr<std::string> Found = sys::findProgramByName("hipconfig");
  bool Ours = Found && sys::fs::equivalent(*Found, prefix() + "/bin/hipconfig");
  return std::string("check hipconfig in PATH... ") + (Ours ? "good" : "FAIL");
}

constexpr Query HipconfigQueries[] = {
    {"--platform -P", Platform, [] { return std::string(Platform); }},
    {"--compiler -c", Compiler, [] { return std::string(Compiler); }},
    {"--runtime -r", Runtime, [] { return std::string(Runtime); }},
    {"--path -p", "where Hipshot is installed", [] { return prefix(); }},
    {"--rocmpath -R", "the same", [] { return prefix(); }},
    {"--hipclangpath -l", "a folder whose clang++ is the driver",
     clangDirectory},
    {"--cpp_config --cxx_config -C", "flags for host code", hostFlags},
    {"--version -v", "the version of HIP",
     [] { return hipVersion() + "-" HIP_VERSION_GITHASH; }},
    {"--full --info -f", "all of those; the default", fullConfiguration},
    {"--check", "whether PATH leads to this hipconfig", checkPath},
    {"--newline -n", "nothing: every answer ends its line",
     [] { return std::string(); }},
};

} // namespace

ArrayRef<Query> hipconfigQueries() { return HipconfigQueries; }

void listAmdProcessors(StringRef Program) {
  Flags Names = advertisedProcessors();
  for (const std::string &Name : Names)
    outs() << Name << '\n';
  if (Names.empty())
    WithColor::note(errs(), Program)
        << "no AMD GPU; to build for another device, set HIPSHOT_OFFLOAD_ARCH "
           "to native, spirv64 or a name such as sm_90\n";
}

} // namespace hipshot::driver
