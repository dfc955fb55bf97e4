#include "Options.h"

#include "ArgumentKinds.h"
#include "Installation.h"
#include "support/Failure.h"
#include "targets/Replacement.h"

#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;
using namespace clang::options;

namespace hipshot::driver {
namespace {

bool namesRocmHeaders(const opt::Arg &Argument) {
  const opt::Option &Option = Argument.getOption();
  return (Option.matches(OPT_I) || Option.matches(OPT_isystem)) &&
         sys::fs::exists(Twine(Argument.getValue()) +
                         "/hip/amd_detail/amd_hip_runtime.h");
}

class Parser {
public:
  explicit Parser(StringRef Program) {
    Result.PlainCxx = Program.ends_with("++") || Program.ends_with("clang");
    Result.Replacements = replacementsFromEnvironment();
    Result.Optimization = Result.PlainCxx ? "-O0" : "-O3";
  }

  Options Result;

  /// Takes the options that Clang does not know.
  bool takeOwn(StringRef Word) {
    if (Word == "-static-hipshot" || Word == "-use-staticlib") {
      Result.StaticRuntime = true;
    } else if (Word == "-use-sharedlib") {
      Result.StaticRuntime = false;
    } else if (Word == "-fhipshot-tables" || Word == "-fno-hipshot-tables") {
      Result.Tables = Word == "-fhipshot-tables";
    } else if (Word == "-fhipshot-specialize" ||
               Word == "-fno-hipshot-specialize") {
      Result.Specialize = Word == "-fhipshot-specialize";
    } else if (Word == "-fhipshot-profile-use" ||
               Word == "-fhipshot-profile-use=") {
      fail("-fhipshot-profile-use needs a file, as in "
           "-fhipshot-profile-use=app.profile");
    } else if (Word.consume_front("-fhipshot-profile-use=")) {
      Result.Profile = Word;
    } else if (Word == "--genco") {
      Result.Sides = Side::Device;
      Result.BundleOutput = true;
    } else if (Word == "-use_fast_math" || Word == "--use_fast_math") {
      Result.Common.emplace_back("-fgpu-approx-transcendentals");
    } else if (Word.consume_front("--spirv-translator=")) {
      Result.SpirvTranslator = Word;
    } else if (Word.consume_front("--amdgpu-target=")) {
      addTargets(Word);
    } else if (Word.consume_front("--hipshot-offload-arch=")) {
      Result.Replacements = parseReplacements(Word);
    } else {
      return Result.Checking.take(Word);
    }
    return true;
  }

  void take(const opt::Arg &Argument, const Flags &Words) {
    if (takeMode(Argument) || takeDependencyOption(Argument, Words) ||
        takeOffloadOption(Argument) || takeInput(Argument, Words))
      return;
    if (namesRocmHeaders(Argument)) {
      // Last, so that the libraries' headers are found there, but not hip/.
      Result.Common += {"-idirafter", Argument.getValue()};
      return;
    }
    observe(Argument);
    Result.Checking.observe(Words[0]);
    Result.InstrumentsHost |= isInstrumentation(Words[0]);
    (isHostOnly(Words[0]) ? Result.HostOnly : Result.Common) += Words;
  }

  /// Follows the last argument.
  void finish() {
    const bool StandsIn = !Result.Replacements.empty();
    if (StandsIn)
      Result.Common.emplace_back("-D__HIPSHOT_STAND_IN__");
    // A build that names processors to its C++ compiler takes it for hipcc.
    if ((StandsIn && !Result.TargetNames.empty()) || Result.StandardParallelism)
      for (size_t Index : CxxByExtension)
        Result.Sources[Index].Language = "hip";
  }

private:
  void stopAt(Stage Last) {
    Result.LastStage = std::min(Result.LastStage, Last);
  }

  void addTargets(StringRef List) {
    for (StringRef Name : split(List, ','))
      Result.TargetNames.push_back(Name.str());
  }

  bool takeMode(const opt::Arg &Argument) {
    switch (Argument.getOption().getID()) {
    case OPT_E:
      stopAt(Stage::Preprocess);
      return true;
    case OPT_fsyntax_only:
      stopAt(Stage::CheckSyntax);
      return true;
    case OPT_S:
      stopAt(Stage::Assembly);
      return true;
    case OPT_c:
      stopAt(Stage::Object);
      return true;
    case OPT_o:
      Result.Output = Argument.getValue();
      return true;
    case OPT_O_flag:
    case OPT_O:
    case OPT_O0:
    case OPT_O4:
    case OPT_Ofast:
      Result.Optimization = Argument.getOption().matches(OPT_O)
                                ? "-O" + std::string(Argument.getValue())
                                : Argument.getSpelling().str();
      return true;
    case OPT_emit_llvm:
      return Result.EmitLLVM = true;
    case OPT_save_temps_EQ:
      return Result.SaveTemporaries = true;
    case OPT_v:
      return Result.Verbose = true;
    case OPT_help:
      return Result.ShowHelp = true;
    case OPT__version:
      return Result.ShowVersion = true;
    case OPT__HASH_HASH_HASH:
      fail("-### is not supported; -v prints each command as it runs");
    default:
      return false;
    }
  }

  bool takeDependencyOption(const opt::Arg &Argument, const Flags &Words) {
    DependencyOptions &Dependencies = Result.Dependencies;
    switch (unsigned Id = Argument.getOption().getID()) {
    case OPT_M:
    case OPT_MM:
      stopAt(Stage::ListDependencies);
      [[fallthrough]];
    case OPT_MD:
    case OPT_MMD:
      Dependencies.Flag = Id == OPT_M || Id == OPT_MD ? "-MD" : "-MMD";
      return true;
    case OPT_MF:
      Dependencies.File = Argument.getValue();
      return true;
    case OPT_MT:
    case OPT_MQ:
      Dependencies.RuleTargets += Words;
      return true;
    case OPT_MP:
      return Dependencies.PhonyRules = true;
    default:
      return false;
    }
  }

  bool takeOffloadOption(const opt::Arg &Argument) {
    switch (unsigned Id = Argument.getOption().getID()) {
    case OPT_offload_arch_EQ:
      for (StringRef List : Argument.getValues())
        addTargets(List);
      return true;
    case OPT_offload_device_only:
      Result.Sides = Side::Device;
      return true;
    case OPT_offload_host_only:
      Result.Sides = Side::Host;
      return true;
    case OPT_offload_host_device:
      Result.Sides = Side::Both;
      return true;
    case OPT_gpu_bundle_output:
    case OPT_no_gpu_bundle_output:
      Result.BundleOutput = Id == OPT_gpu_bundle_output;
      return true;
    case OPT_fgpu_rdc:
    case OPT_fno_gpu_rdc:
      Result.RelocatableDeviceCode = Id == OPT_fgpu_rdc;
      return true;
    case OPT_fgpu_flush_denormals_to_zero:
    case OPT_fno_gpu_flush_denormals_to_zero:
      Result.FlushSubnormals = Id == OPT_fgpu_flush_denormals_to_zero;
      return false;
    case OPT_cuda_path_EQ:
      Result.CudaPath = Argument.getValue();
      return true;
    case OPT_Xcuda_ptxas:
      Result.PtxasFlags.emplace_back(Argument.getValue());
      return true;
    case OPT_no_hip_rt:
      Result.LinkRuntime = false;
      return true;
    case OPT_hipstdpar:
      return Result.StandardParallelism = true;
      // These arrange what the driver does itself.
    case OPT_hipstdpar_path_EQ:
    case OPT_hipstdpar_thrust_path_EQ:
    case OPT_hipstdpar_prim_path_EQ:
    case OPT_hip_link:
    case OPT_offload_new_driver:
    case OPT_no_offload_new_driver:
    case OPT_offload_compress:
    case OPT_offload_jobs_EQ:
      return true;
    default:
      return false;
    }
  }

  void addFile(StringRef Path) {
    if (Path != "-" && !sys::fs::exists(Path))
      fail("no such file or directory: '" + Path + "'");
    StringRef CxxLanguage = Result.PlainCxx ? "c++" : "hip";
    StringRef Kind = Language.empty() || isObjectOrLibrary(Path)
                         ? languageOf(Path, CxxLanguage)
                         : Language;
    if (Kind.empty() && Path == "-")
      Kind = CxxLanguage;
    if (Kind == "c++" && Language.empty())
      CxxByExtension.push_back(Result.Sources.size());
    if (Kind.empty())
      Result.LinkFiles.push_back(Path.str());
    else
      Result.Sources.push_back(
          {Path.str(), Kind.str(), Result.LinkArguments.size()});
    Result.LinkArguments.push_back(Path.str());
  }

  bool takeInput(const opt::Arg &Argument, const Flags &Words) {
    switch (Argument.getOption().getID()) {
    case OPT_x:
      Language = StringSwitch<StringRef>(Argument.getValue())
                     .Cases({"cu", "cuda"}, "hip")
                     .Case("none", "")
                     .Default(Argument.getValue());
      return true;
    case OPT_INPUT:
    case OPT__DASH_DASH:
      for (StringRef Path : Argument.getValues())
        addFile(Path);
      return true;
    case OPT_Wl_COMMA:
    case OPT_Xlinker:
      for (StringRef Value : Argument.getValues())
        if (Value.ends_with(".a") && sys::fs::is_regular_file(Value))
          Result.LinkFiles.push_back(Value.str());
      break;
    case OPT_l:
      // Build files name AMD's runtime; ours takes its place.
      if (Argument.containsValue("amdhip64"))
        return true;
      if (Argument.containsValue("hiprtc"))
        return Result.NamesHiprtc = true;
      // By its file's name, past our linker script, so that ROCm's own wins.
      if (std::string File = "lib" + std::string(Argument.getValue()) + ".so";
          sys::fs::exists(prefix() + "/lib/hipshot/libraries/" + File)) {
        Result.LinkArguments.push_back("-l:" + File);
        return true;
      }
      Result.Libraries.emplace_back(Argument.getValue());
      break;
    case OPT_r:
      Result.PartialLink = true;
      Result.LinkRuntime = false;
      break;
    case OPT_L:
      Result.LibraryDirectories.emplace_back(Argument.getValue());
      break;
    default:
      if (!Argument.getOption().hasFlag(LinkerInput))
        return false;
    }
    Result.LinkArguments += Words;
    return true;
  }

  /// Notes what the driver must know of an option that Clang gets as well.
  void observe(const opt::Arg &Argument) {
    const opt::Option &Option = Argument.getOption();
    if (Option.matches(OPT_g_Group))
      Result.Debug = !Option.matches(OPT_g0);
    else if (Option.matches(OPT_fopenmp) || Option.matches(OPT_fopenmp_EQ))
      Result.OpenMP = true;
    else if (Option.matches(OPT_fno_openmp))
      Result.OpenMP = false;
    else if (Option.matches(OPT_emit_static_lib)) {
      Result.PartialLink = true;
      Result.LinkRuntime = false;
    }
  }

  /// From the last -x.
  StringRef Language;
  /// Indices of the sources that are C++ without a -x that says so.
  std::vector<size_t> CxxByExtension;
};

} // namespace

Options parseOptions(ArrayRef<const char *> Arguments) {
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Words(Arguments.drop_front());
  for (const char *Variable :
       {"HIPCC_COMPILE_FLAGS_APPEND", "HIPCC_LINK_FLAGS_APPEND"})
    if (const char *Value = std::getenv(Variable))
      cl::TokenizeGNUCommandLine(Value, Saver, Words);
  if (Error E = cl::ExpansionContext(Allocator, cl::TokenizeGNUCommandLine)
                    .expandResponseFiles(Words))
    fail(toString(std::move(E)));

  // Clang's own table tells which options take values.
  opt::InputArgList List(Words.begin(), Words.end());
  Parser Parse(Arguments.front());
  for (unsigned Next = 0; Next < Words.size();) {
    unsigned First = Next;
    if (!*Words[First] || Parse.takeOwn(Words[First])) {
      ++Next;
      continue;
    }
    std::unique_ptr<opt::Arg> Argument = clang::getDriverOptTable().ParseOneArg(
        List, Next, opt::Visibility(ClangOption));
    if (!Argument)
      fail("argument to '" + Twine(Words[First]) + "' is missing");
    Parse.take(*Argument, Flags(Words.begin() + First, Words.begin() + Next));
  }
  Parse.finish();
  return std::move(Parse.Result);
}

} // namespace hipshot::driver
