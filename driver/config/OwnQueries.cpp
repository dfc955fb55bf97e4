// What a build needs to use Hipshot without its driver.
#include "Installation.h"
#include "config/Query.h"
#include "targets/Target.h"

#include "llvm/Support/JSON.h"

using namespace llvm;

namespace hipshot::driver {
namespace {

std::string compileFlags() {
  return forShell(systemFlags() + hipHeaderFlags() + rocmDeviceLibraryFlags() +
                  Flags{"--start-no-unused-arguments", "-no-hip-rt",
                        "--end-no-unused-arguments"});
}

/// Clang runs a program named llvm-spirv, and finds hipshot-spirv as one there.
std::string spirvFlags() {
  return forShell({"--offload=spirv64", "-nogpulib",
                   "-B" + prefix() + "/lib/hipshot/spirv"});
}

/// Only flags that g++ takes too.
std::string linkFlags() {
  return forShell(Flags{"--sysroot=/"} + runtimeLinkFlags(/*Static=*/false));
}

/// clangd sees the host's side, as it would for one target of many.
std::string clangdFile() {
  Flags Added = systemFlags() + hipHeaderFlags();
  Added += {"-xhip", "--offload-host-only", "-nogpulib"};
  std::string Text;
  raw_string_ostream Out(Text);
  Out << "If:\n"
         "  PathMatch: .*\\.(hip|cu|cuh|cpp|cc|cxx|h|hpp)\n"
         "CompileFlags:\n"
         "  Compiler: "
      << json::Value(clangPath())
      << "\n"
         "  Remove: [--offload-arch=*, --hipshot-*, -static-hipshot, "
         "-fhipshot-*, -fno-hipshot-*, --spirv-translator=*]\n"
         "  Add:";
  for (const std::string &Flag : Added)
    Out << "\n    - " << json::Value(Flag);
  return Text;
}

constexpr Query OwnQueries[] = {
    {"--clang", "the clang++ that the plugin was built for",
     [] { return clangPath(); }},
    {"--plugin", "the plugin, for -fplugin= and opt", pluginPath},
    {"--cflags", "flags that compile HIP with that Clang", compileFlags},
    {"--spirv", "flags that select SPIR-V, in place of --offload-arch",
     spirvFlags},
    {"--libs", "flags that link the runtime", linkFlags},
    {"--clangd", "the contents of a .clangd file", clangdFile},
    {"--default-targets", "the GPUs found, else spirv64",
     [] { return forShell(detectTargets()); }},
    {"--prefix", "where Hipshot is installed", [] { return prefix(); }},
    {"--version", "Hipshot's version",
     [] { return std::string(HIPSHOT_VERSION); }},
};

} // namespace

ArrayRef<Query> ownQueries() { return OwnQueries; }

} // namespace hipshot::driver
