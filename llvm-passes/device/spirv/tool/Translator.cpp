// Emits through SPIRV-LLVM-Translator's llvm-spirv program.
#include "device/spirv/tool/Emit.h"

#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

using namespace llvm;
using namespace hipshot;

namespace {

/// Removed at the end of its scope, or by a signal.
class ScratchFile {
public:
  Error create(StringRef Suffix) {
    if (std::error_code Code =
            sys::fs::createTemporaryFile("hipshot", Suffix, Path))
      return createStringError("cannot create a temporary file: " +
                               Code.message());
    Remover.setFile(Path);
    sys::RemoveFileOnSignal(Path);
    return Error::success();
  }
  StringRef path() const { return Path; }
  std::string read() const {
    auto Buffer = MemoryBuffer::getFile(Path);
    return Buffer ? (*Buffer)->getBuffer().str() : "";
  }

private:
  SmallString<128> Path;
  FileRemover Remover;
};

/// Runs a command to success and returns what it printed.
Expected<std::string> run(ArrayRef<StringRef> Command) {
  ScratchFile Log;
  if (Error Failure = Log.create("log"))
    return Failure;
  std::string Reason;
  if (sys::ExecuteAndWait(Command.front(), Command, std::nullopt,
                          {"", Log.path(), Log.path()}, 0, 0, &Reason) != 0)
    return createStringError("the SPIR-V translator '" + Command.front() +
                             "' failed: " + Reason +
                             StringRef(Log.read()).rtrim());
  return Log.read();
}

Error checkVersion(StringRef Program) {
  Expected<std::string> Banner = run({Program, "--version"});
  if (!Banner)
    return Banner.takeError();
  StringRef Version = StringRef(*Banner).split("LLVM version ").second;
  unsigned Major = 0;
  if (Version.consumeInteger(10, Major))
    return createStringError("'" + Program +
                             "' is not llvm-spirv: its --version names no "
                             "LLVM version");
  if (Major != LLVM_VERSION_MAJOR)
    return createStringError("the SPIR-V translator '" + Program +
                             "' is built on LLVM " + Twine(Major) +
                             ", but Hipshot needs one built on LLVM " +
                             Twine(LLVM_VERSION_MAJOR));
  return Error::success();
}

/// Only then does the translator turn built-ins into SPIR-V's instructions.
void markAsOpenCL(Module &M) {
  M.setTargetTriple(Triple("spir64-unknown-unknown"));
  auto Number = [&](uint32_t Value) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(M.getContext()), Value));
  };
  NamedMDNode *Version = M.getOrInsertNamedMetadata("opencl.ocl.version");
  Version->clearOperands();
  Version->addOperand(MDNode::get(M.getContext(), {Number(2), Number(0)}));
}

} // namespace

Expected<spirv::Words> spirv::emitWithTranslator(Module &M, StringRef Path) {
  ErrorOr<std::string> Program = sys::findProgramByName(Path);
  if (!Program || !sys::fs::can_execute(*Program))
    return createStringError("cannot find the SPIR-V translator '" + Path +
                             "'");
  if (Error Mismatch = checkVersion(*Program))
    return Mismatch;

  ScratchFile Bitcode, Output;
  if (Error Failure = Bitcode.create("bc"))
    return Failure;
  if (Error Failure = Output.create("spv"))
    return Failure;
  markAsOpenCL(M);
  if (Error Failure = writeToOutput(Bitcode.path(), [&](raw_ostream &Stream) {
        WriteBitcodeToFile(M, Stream);
        return Error::success();
      }))
    return Failure;
  if (Error Failure = run({*Program, "--spirv-max-version=1.2", Bitcode.path(),
                           "-o", Output.path()})
                          .takeError())
    return Failure;
  return toWords(Output.read());
}
