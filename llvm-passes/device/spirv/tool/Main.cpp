// hipshot-spirv: turns Clang's spirv64 bitcode into a validated SPIR-V module.
#include "abi/SpirvModule.h"
#include "device/ModuleFacts.h"
#include "device/spirv/tool/Emit.h"
#include "device/spirv/tool/Lines.h"
#include "device/spirv/tool/Lower.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;
using namespace hipshot::spirv;

namespace {

constexpr StringLiteral Usage =
    "usage: hipshot-spirv INPUT -o OUTPUT [-S] [--translator=PATH]\n"
    "  INPUT              Clang's LLVM IR for spirv64, as bitcode or text\n"
    "  -S                 write the module as text\n"
    "  --translator=PATH  emit with this llvm-spirv, not with LLVM's backend\n"
    "  -print-after=PASS  and LLVM's other -print- options, "
    "-filter-print-funcs,\n"
    "                     -hipshot-debug=PASS and -hipshot-stats: as in opt\n";

struct Options {
  StringRef Input, Output, Translator;
  SmallVector<const char *> ForLlvm = {"hipshot-spirv"};
  bool Text = false;
  bool Help = false;
};

// By hand, because LLVM's own options include a --spirv-ext that rejects what
// Clang passes when it runs this program as llvm-spirv.
Expected<Options> parseOptions(ArrayRef<char *> Arguments) {
  Options Result;
  while (!Arguments.empty()) {
    const char *Whole = Arguments.consume_front();
    StringRef Argument = Whole;
    if (Argument == "-o" && !Arguments.empty())
      Result.Output = Arguments.consume_front();
    else if (Argument == "-S")
      Result.Text = true;
    else if (Argument == "--help" || Argument == "-h")
      Result.Help = true;
    else if (Argument.consume_front("--translator="))
      Result.Translator = Argument;
    else if (Argument.starts_with("--spirv-"))
      continue;
    else if (Argument.starts_with("-print-") ||
             Argument.starts_with("-filter-print-") ||
             Argument.starts_with("-hipshot-"))
      Result.ForLlvm.push_back(Whole);
    else if (Result.Input.empty() &&
             (Argument == "-" || !Argument.starts_with("-")))
      Result.Input = Argument;
    else
      return createStringError("unexpected argument '" + Argument + "'");
  }
  if (!Result.Help && (Result.Input.empty() || Result.Output.empty()))
    return createStringError("expected an input and -o OUTPUT; see --help");
  return Result;
}

Expected<std::unique_ptr<Module>> readModule(StringRef Path,
                                             LLVMContext &Context) {
  SMDiagnostic Diagnostic;
  std::unique_ptr<Module> M = parseIRFile(Path, Diagnostic, Context);
  if (!M)
    return createStringError(Path + ": " + Diagnostic.getMessage());
  if (M->getTargetTriple().getArch() != Triple::spirv64)
    return createStringError(Path + ": the target is '" +
                             M->getTargetTriple().str() + "', not spirv64");
  if (verifyModule(*M, &errs()))
    return createStringError(Path + ": the module is not valid LLVM IR");
  return M;
}

} // namespace

int main(int Count, char **Arguments) {
  InitLLVM Init(Count, Arguments);
  setBugReportMsg("hipshot-spirv crashed, which is a bug in Hipshot.\n");
  ExitOnError Check("hipshot-spirv: error: ");
  Options Given = Check(parseOptions({Arguments + 1, Arguments + Count}));
  if (Given.Help) {
    outs() << Usage;
    return 0;
  }

  cl::ParseCommandLineOptions(Given.ForLlvm.size(), Given.ForLlvm.data());

  LLVMContext Context;
  printDiagnostics(Context);
  std::unique_ptr<Module> M = Check(readModule(Given.Input, Context));
  std::unique_ptr<TargetMachine> Machine = createTargetMachine();
  const bool KeepsLines = asksForLines(*M);
  if (!runStage("hipshot-spirv-flatten", *M, *Machine) ||
      !runStage("hipshot-spirv-abi", *M, *Machine))
    return 1;
  std::string Facts = hipshot::encodeFacts(hipshot::readFacts(*M));
  if (!runStage("hipshot-spirv-legalize", *M, *Machine))
    return 1;
  const LineMarks Marks = KeepsLines ? markLines(*M) : LineMarks();
  if (!runStage("strip", *M, *Machine))
    return 1;

  Words Binary = Given.Translator.empty()
                     ? emitWithBackend(*M, *Machine)
                     : Check(emitWithTranslator(*M, Given.Translator));
  // The facts and lines can be placed only in a module that is whole.
  if (!Given.Translator.empty())
    Check(validate(Binary));
  if (KeepsLines)
    Binary = emitLines(Binary, Marks);
  hipshot::embedSpirvFacts(Binary, Facts);
  Check(validate(Binary));
  Check(writeToOutput(Given.Output, [&](raw_ostream &Stream) {
    if (Given.Text)
      Stream << disassemble(Binary);
    else
      Stream.write(reinterpret_cast<const char *>(Binary.data()),
                   Binary.size() * sizeof(uint32_t));
    return Error::success();
  }));
}
