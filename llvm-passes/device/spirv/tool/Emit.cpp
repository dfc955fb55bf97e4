#include "device/spirv/tool/Emit.h"
#include "abi/SpirvWords.h"

#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

#include <spirv-tools/libspirv.hpp>

using namespace llvm;
using namespace hipshot;

namespace {

constexpr StringLiteral TargetTriple = "spirv64v1.2-unknown-unknown";

auto createToolsContext() {
  return std::unique_ptr<spv_context_t, void (*)(spv_context)>(
      spvContextCreate(SPV_ENV_UNIVERSAL_1_4), spvContextDestroy);
}

/// LLVM's backend leaves many ids unused, and a module may have only 2^22.
void renumberIds(spirv::Words &Binary) {
  using namespace hipshot::words;
  struct Progress {
    spirv::Words Result, Numbers;
  } State{{Binary.begin(), Binary.begin() + HeaderWords},
          spirv::Words(Binary[BoundWord])};
  State.Result[BoundWord] = 1;
  auto Append = [](void *Data, const spv_parsed_instruction_t *Each) {
    auto &[Result, Numbers] = *static_cast<Progress *>(Data);
    size_t Start = Result.size();
    Result.insert(Result.end(), Each->words, Each->words + Each->num_words);
    for (const auto &Operand : ArrayRef(Each->operands, Each->num_operands)) {
      if (!is_contained({SPV_OPERAND_TYPE_ID, SPV_OPERAND_TYPE_TYPE_ID,
                         SPV_OPERAND_TYPE_RESULT_ID, SPV_OPERAND_TYPE_SCOPE_ID,
                         SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID},
                        Operand.type))
        continue;
      uint32_t &Id = Result[Start + Operand.offset];
      if (Id >= Numbers.size())
        return SPV_ERROR_INVALID_ID;
      if (Numbers[Id] == 0)
        Numbers[Id] = Result[BoundWord]++;
      Id = Numbers[Id];
    }
    return SPV_SUCCESS;
  };
  // The validator will say what is wrong with a module that does not parse.
  if (spvBinaryParse(createToolsContext().get(), &State, Binary.data(),
                     Binary.size(), nullptr, Append, nullptr) == SPV_SUCCESS)
    Binary = std::move(State.Result);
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
  Words Binary = toWords(Bytes);
  renumberIds(Binary);
  return Binary;
}

Error spirv::validate(const Words &Binary) {
  spv_diagnostic Diagnostic = nullptr;
  spv_const_binary_t Module = {Binary.data(), Binary.size()};
  spvtools::ValidatorOptions Options;
  // Naming every value for the message takes a third of the time.
  Options.SetFriendlyNames(false);
  if (spvValidateWithOptions(createToolsContext().get(), Options, &Module,
                             &Diagnostic) == SPV_SUCCESS)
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
