#include "device/spirv/tool/Emit.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <spirv-tools/libspirv.h>

using namespace llvm;
using namespace hipshot;

namespace {

constexpr StringLiteral TargetTriple = "spirv64v1.2-unknown-unknown";

auto createToolsContext() {
  return std::unique_ptr<spv_context_t, void (*)(spv_context)>(
      spvContextCreate(SPV_ENV_UNIVERSAL_1_4), spvContextDestroy);
}

} // namespace

std::unique_ptr<TargetMachine> spirv::createTargetMachine() {
  LLVMInitializeSPIRVTargetInfo();
  LLVMInitializeSPIRVTarget();
  LLVMInitializeSPIRVTargetMC();
  LLVMInitializeSPIRVAsmPrinter();
  Triple Name(TargetTriple);
  std::string Unused;
  return std::unique_ptr<TargetMachine>(
      TargetRegistry::lookupTarget(Name, Unused)
          ->createTargetMachine(Name, "", "", {}, std::nullopt, std::nullopt,
                                CodeGenOptLevel::None));
}

spirv::Words spirv::emitWithBackend(Module &M, TargetMachine &Machine) {
  M.setTargetTriple(Machine.getTargetTriple());
  SmallString<0> Bytes;
  raw_svector_ostream Stream(Bytes);
  legacy::PassManager Passes;
  Passes.add(new TargetLibraryInfoWrapperPass(M.getTargetTriple()));
  Machine.addPassesToEmitFile(Passes, Stream, nullptr,
                              CodeGenFileType::ObjectFile);
  Passes.run(M);
  return toWords(Bytes);
}

Error spirv::validate(const Words &Binary) {
  spv_diagnostic Diagnostic = nullptr;
  if (spvValidateBinary(createToolsContext().get(), Binary.data(),
                        Binary.size(), &Diagnostic) == SPV_SUCCESS)
    return Error::success();
  Error Invalid =
      createStringError(Twine("the emitted SPIR-V is invalid: ") +
                        (Diagnostic ? Diagnostic->error : "no reason given"));
  spvDiagnosticDestroy(Diagnostic);
  return Invalid;
}

std::string spirv::disassemble(const Words &Binary) {
  spv_text Text = nullptr;
  spvBinaryToText(createToolsContext().get(), Binary.data(), Binary.size(),
                  SPV_BINARY_TO_TEXT_OPTION_INDENT |
                      SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES,
                  &Text, nullptr);
  std::string Result(Text->str, Text->length);
  spvTextDestroy(Text);
  return Result;
}

spirv::Words spirv::toWords(StringRef Bytes) {
  Words Binary(Bytes.size() / sizeof(uint32_t));
  std::copy_n(Bytes.begin(), Binary.size() * sizeof(uint32_t),
              reinterpret_cast<char *>(Binary.data()));
  return Binary;
}
