// The calls that compile a source.
#include "library/Compiler.h"
#include "library/Entry.h"

#include <algorithm>
#include <utility>

using namespace hipshot::rtc;

namespace {

struct Program {
  Request Job;
  std::string Log;
  std::optional<Reply> Result;
};

using Programs = Handles<hiprtcProgram, Program, HIPRTC_ERROR_INVALID_PROGRAM>;

/// Some of a program's bytes, if it has them.
using Part = std::optional<std::string_view>;

} // namespace

/// As under ROCm, `&name` and `name` are one expression.
static std::string_view withoutAddressOf(std::string_view Expression) {
  return Expression.substr(Expression.starts_with('&'));
}

static Part logOf(const Program &Of) {
  return std::string_view(Of.Log.c_str(), Of.Log.size() + !Of.Log.empty());
}

static Part codeOf(const Program &Of) {
  if (!Of.Result)
    return std::nullopt;
  return Of.Result->IsBitcode ? std::string_view() : Of.Result->Code;
}

static Part bitcodeOf(const Program &Of) {
  return Of.Result && Of.Result->IsBitcode ? Part(Of.Result->Code) : Part();
}

static void deliver(std::string_view Bytes, size_t *To) { *To = Bytes.size(); }
static void deliver(std::string_view Bytes, char *To) {
  Bytes.copy(To, Bytes.size());
}

/// Stores the size of a part, or the part itself.
static hiprtcResult getPart(hiprtcProgram Handle,
                            Part (*Select)(const Program &), auto *To) {
  if (!To)
    return HIPRTC_ERROR_INVALID_INPUT;
  return Programs::with(Handle, [&](const Program &Found) {
    Part Bytes = Select(Found);
    if (!Bytes)
      return HIPRTC_ERROR_INVALID_PROGRAM;
    deliver(*Bytes, To);
    return HIPRTC_SUCCESS;
  });
}

const char *hiprtcGetErrorString(hiprtcResult Result) {
  switch (Result) {
#define NAME_OF(Name, Value)                                                   \
  case Name:                                                                   \
    return #Name;
    __HIPSHOT_RTC_RESULTS(NAME_OF)
#undef NAME_OF
  }
  return "unknown hiprtc error";
}

// What ROCm 6 reports.
hiprtcResult hiprtcVersion(int *Major, int *Minor) {
  if (!Major || !Minor)
    return HIPRTC_ERROR_INVALID_INPUT;
  *Major = 9;
  *Minor = 0;
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcCreateProgram(hiprtcProgram *Handle, const char *Source,
                                 const char *Name, int HeaderCount,
                                 const char *const *Headers,
                                 const char *const *IncludeNames) {
  if (!Handle)
    return HIPRTC_ERROR_INVALID_PROGRAM;
  if (!Source || !*Source || !isListOfTexts(Headers, HeaderCount) ||
      !isListOfTexts(IncludeNames, HeaderCount))
    return HIPRTC_ERROR_INVALID_INPUT;
  return guarded([&] {
    Program Created;
    Created.Job.Files = {{Name && *Name ? Name : "default_program", Source}};
    for (int Index = 0; Index < HeaderCount; ++Index) {
      if (!*IncludeNames[Index])
        return HIPRTC_ERROR_INVALID_INPUT;
      Created.Job.Files.push_back({IncludeNames[Index], Headers[Index]});
    }
    *Handle = Programs::add(std::move(Created));
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram *Handle) {
  if (!Handle)
    return HIPRTC_ERROR_INVALID_INPUT;
  return Programs::remove(std::exchange(*Handle, nullptr));
}

hiprtcResult hiprtcAddNameExpression(hiprtcProgram Handle,
                                     const char *Expression) {
  if (!Expression || !*Expression)
    return HIPRTC_ERROR_INVALID_INPUT;
  return Programs::with(Handle, [&](Program &Found) {
    if (Found.Result)
      return HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    Found.Job.NameExpressions.emplace_back(Expression);
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram Handle, int OptionCount,
                                  const char *const *Options) {
  if (!isListOfTexts(Options, OptionCount))
    return HIPRTC_ERROR_INVALID_INPUT;
  return Programs::with(Handle, [&](Program &Found) {
    Found.Job.Options.assign(Options, Options + OptionCount);
    Found.Result = runCompiler(Found.Job, Found.Log);
    return Found.Result ? HIPRTC_SUCCESS : HIPRTC_ERROR_COMPILATION;
  });
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram Handle, const char *Expression,
                                  const char **Name) {
  if (!Expression || !Name)
    return HIPRTC_ERROR_INVALID_INPUT;
  return Programs::with(Handle, [&](const Program &Found) {
    if (!Found.Result)
      return HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    const std::vector<std::string> &All = Found.Job.NameExpressions;
    auto Match =
        std::ranges::find(All, withoutAddressOf(Expression), withoutAddressOf);
    if (Match == All.end())
      return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    *Name = Found.Result->LoweredNames[Match - All.begin()].c_str();
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram Handle, size_t *Size) {
  return getPart(Handle, logOf, Size);
}

hiprtcResult hiprtcGetProgramLog(hiprtcProgram Handle, char *Log) {
  return getPart(Handle, logOf, Log);
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram Handle, size_t *Size) {
  return getPart(Handle, codeOf, Size);
}

hiprtcResult hiprtcGetCode(hiprtcProgram Handle, char *Code) {
  return getPart(Handle, codeOf, Code);
}

hiprtcResult hiprtcGetBitcodeSize(hiprtcProgram Handle, size_t *Size) {
  return getPart(Handle, bitcodeOf, Size);
}

hiprtcResult hiprtcGetBitcode(hiprtcProgram Handle, char *Bitcode) {
  return getPart(Handle, bitcodeOf, Bitcode);
}
