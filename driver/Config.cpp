// hipshot-config: what a build needs to use Hipshot without its driver.
#include "Installation.h"
#include "support/Failure.h"
#include "targets/Target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace hipshot::driver;

namespace {

/// Escaped as pkg-config does, for Make and for eval.
std::string forShell(const Flags &Words) {
  std::string Line;
  for (const std::string &Word : Words) {
    if (!Line.empty())
      Line += ' ';
    for (char C : Word) {
      if (StringRef(" \t\"'\\$`&|;<>()*?[]#").contains(C))
        Line += '\\';
      Line += C;
    }
  }
  return Line;
}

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
         "  Remove: [--offload-arch=*, -static-hipshot, -fhipshot-*, "
         "-fno-hipshot-*, --spirv-translator=*]\n"
         "  Add:";
  for (const std::string &Flag : Added)
    Out << "\n    - " << json::Value(Flag);
  return Text;
}

struct Query {
  StringLiteral Name, Meaning;
  std::string (*Answer)();
};

std::string prefixPath() { return prefix(); }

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
    {"--prefix", "where Hipshot is installed", prefixPath},
    {"--version", "Hipshot's version",
     [] { return std::string(HIPSHOT_VERSION); }},
};

/// What Makefiles ask of ROCm's hipconfig.
constexpr Query HipconfigQueries[] = {
    {"--platform", "amd", [] { return std::string("amd"); }},
    {"--compiler", "clang", [] { return std::string("clang"); }},
    {"--path", "where Hipshot is installed", prefixPath},
    {"--rocmpath", "the same", prefixPath},
    {"--cpp_config", "flags for host code",
     [] { return forShell(hostApiFlags()); }},
    {"--version", "the version of HIP", hipVersion},
};

} // namespace

int main(int Argc, const char **Argv) {
  StringRef Program = sys::path::filename(Argv[0]);
  ArrayRef<Query> Queries = OwnQueries;
  if (Program == "hipconfig")
    Queries = HipconfigQueries;

  SmallVector<StringRef> Names(Argv + 1, Argv + Argc);
  if (Names.empty() || is_contained(Names, "--help")) {
    outs() << "usage: " << Program << " OPTION...\n";
    for (const Query &Each : Queries)
      outs() << "  " << left_justify(Each.Name, 19) << Each.Meaning << '\n';
    return Names.empty() ? EXIT_FAILURE : EXIT_SUCCESS;
  }

  Flags Answers;
  for (StringRef Name : Names) {
    const Query *Found =
        find_if(Queries, [&](const Query &Each) { return Each.Name == Name; });
    if (Found == Queries.end())
      failAt(Program, "unknown option '" + Name + "'; see --help");
    Answers.push_back(Found->Answer());
  }
  outs() << join(Answers, " ") << '\n';
}
