// hipshot-config: what a build needs to use Hipshot without its driver.
#include "Installation.h"
#include "support/Failure.h"
#include "targets/Target.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace hipshot::driver;

namespace {

Flags compileFlags() {
  return systemFlags() + hipHeaderFlags() + Flags{rocmDeviceLibraryFlag()};
}

/// Clang runs a program named llvm-spirv, and finds hipshot-spirv as one there.
Flags spirvFlags() {
  return {"--offload=spirv64", "-nogpulib",
          "-B" + prefix() + "/lib/hipshot/spirv"};
}

Flags linkFlags() {
  return Flags{"-no-hip-rt"} + runtimeLinkFlags(/*Static=*/false);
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

constexpr Query Queries[] = {
    {"--clang", "the clang++ that the plugin was built for",
     [] { return clangPath(); }},
    {"--plugin",
     "the plugin, for -fplugin= and opt -load-pass-plugin=", pluginPath},
    {"--cflags", "flags that compile HIP with that Clang",
     [] { return join(compileFlags(), " "); }},
    {"--spirv", "flags that select SPIR-V, in place of --offload-arch",
     [] { return join(spirvFlags(), " "); }},
    {"--libs", "flags that link the runtime with that Clang",
     [] { return join(linkFlags(), " "); }},
    {"--clangd", "the contents of a .clangd file", clangdFile},
    {"--prefix", "where Hipshot is installed", [] { return prefix(); }},
    {"--version", "Hipshot's version",
     [] { return std::string(HIPSHOT_VERSION); }},
};

void printUsage(raw_ostream &Out) {
  Out << "usage: hipshot-config OPTION...\n";
  for (const Query &Each : Queries)
    Out << "  " << left_justify(Each.Name, 11) << Each.Meaning << '\n';
}

} // namespace

int main(int Argc, const char **Argv) {
  if (Argc == 1) {
    printUsage(errs());
    return EXIT_FAILURE;
  }
  Flags Answers;
  for (StringRef Name : ArrayRef(Argv + 1, Argv + Argc)) {
    if (Name == "--help") {
      printUsage(outs());
      return 0;
    }
    const Query *Found =
        find_if(Queries, [&](const Query &Each) { return Each.Name == Name; });
    if (Found == std::end(Queries))
      failAt("hipshot-config", "unknown option '" + Name + "'; see --help");
    Answers.push_back(Found->Answer());
  }
  outs() << join(Answers, " ") << '\n';
}
