// The calls that link bitcode.
#include "library/Compiler.h"
#include "library/Entry.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <sstream>

using namespace hipshot::rtc;

namespace {

/// The program's memory for a log.
struct LogBuffer {
  char *Text = nullptr;
  unsigned Capacity = 0;

  /// Cuts Log short to fit. Returns false if there is no buffer.
  bool write(const std::string &Log) const {
    if (!Text || Capacity == 0)
      return false;
    Text[Log.copy(Text, Capacity - 1)] = '\0';
    return true;
  }
};

struct Link {
  Request Job;
  LogBuffer Warnings, Errors;
  std::string Code;
};

using Links = Handles<hiprtcLinkState, Link, HIPRTC_ERROR_INVALID_INPUT>;

} // namespace

static hiprtcResult configure(Link &State, unsigned Count,
                              const hiprtcJIT_option *Options, void **Values) {
  if (Count != 0 && (!Options || !Values))
    return HIPRTC_ERROR_INVALID_INPUT;
  const char *const *Words = nullptr;
  unsigned WordCount = 0;
  for (unsigned Index = 0; Index < Count; ++Index) {
    void *Value = Values[Index];
    unsigned Number = reinterpret_cast<uintptr_t>(Value);
    switch (unsigned Option = Options[Index]) {
    case HIPRTC_JIT_INFO_LOG_BUFFER:
      State.Warnings.Text = static_cast<char *>(Value);
      break;
    case HIPRTC_JIT_INFO_LOG_BUFFER_SIZE_BYTES:
      State.Warnings.Capacity = Number;
      break;
    case HIPRTC_JIT_ERROR_LOG_BUFFER:
      State.Errors.Text = static_cast<char *>(Value);
      break;
    case HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES:
      State.Errors.Capacity = Number;
      break;
    case HIPRTC_JIT_OPTIMIZATION_LEVEL:
      State.Job.Options.push_back("-O" + std::to_string(std::min(Number, 3U)));
      break;
    case HIPRTC_JIT_IR_TO_ISA_OPT_EXT:
      Words = static_cast<const char *const *>(Value);
      break;
    case HIPRTC_JIT_IR_TO_ISA_OPT_COUNT_EXT:
      WordCount = Number;
      break;
    default:
      if (Option >= HIPRTC_JIT_NUM_OPTIONS)
        return HIPRTC_ERROR_INVALID_OPTION;
    }
  }
  if (!isListOfTexts(Words, WordCount))
    return HIPRTC_ERROR_INVALID_OPTION;
  State.Job.Options.insert(State.Job.Options.end(), Words, Words + WordCount);
  return HIPRTC_SUCCESS;
}

/// The compiler tells them apart by their contents.
static bool isLinkable(hiprtcJITInputType Type) {
  return Type >= HIPRTC_JIT_INPUT_LLVM_BITCODE &&
         Type <= HIPRTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE;
}

/// A link has no call that fetches its log, so errors are never left unsaid.
static void reportErrors(const Link &State, const std::string &Log) {
  if (!State.Errors.write(Log))
    std::fputs(Log.c_str(), stderr);
}

hiprtcResult hiprtcLinkCreate(unsigned OptionCount, hiprtcJIT_option *Options,
                              void **Values, hiprtcLinkState *Handle) {
  if (!Handle)
    return HIPRTC_ERROR_INVALID_INPUT;
  return guarded([&] {
    Link Created;
    Created.Job.Links = true;
    hiprtcResult Result = configure(Created, OptionCount, Options, Values);
    if (Result == HIPRTC_SUCCESS)
      *Handle = Links::add(std::move(Created));
    return Result;
  });
}

// As under ROCm, an input's own options are ignored.
hiprtcResult hiprtcLinkAddData(hiprtcLinkState Handle, hiprtcJITInputType Type,
                               void *Data, size_t Size, const char *Name,
                               unsigned, hiprtcJIT_option *, void **) {
  if (!Data || Size == 0 || !isLinkable(Type))
    return HIPRTC_ERROR_INVALID_INPUT;
  return Links::with(Handle, [&](Link &State) {
    std::string Unnamed = "input " + std::to_string(State.Job.Files.size() + 1);
    State.Job.Files.push_back({Name && *Name ? Name : Unnamed,
                               {static_cast<const char *>(Data), Size}});
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcLinkAddFile(hiprtcLinkState Handle, hiprtcJITInputType Type,
                               const char *Path, unsigned, hiprtcJIT_option *,
                               void **) {
  if (!Path || !isLinkable(Type))
    return HIPRTC_ERROR_INVALID_INPUT;
  return Links::with(Handle, [&](Link &State) {
    std::ostringstream Contents;
    errno = 0;
    if (!(Contents << std::ifstream(Path, std::ios::binary).rdbuf())) {
      reportErrors(
          State, "hiprtc: error: cannot read '" + std::string(Path) +
                     "': " + (errno ? strerror(errno) : "it is empty") + "\n");
      return HIPRTC_ERROR_PROGRAM_CREATION_FAILURE;
    }
    State.Job.Files.push_back({Path, std::move(Contents).str()});
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcLinkComplete(hiprtcLinkState Handle, void **Code,
                                size_t *Size) {
  if (!Code || !Size)
    return HIPRTC_ERROR_INVALID_INPUT;
  return Links::with(Handle, [&](Link &State) {
    std::string Log;
    std::optional<Reply> Result = runCompiler(State.Job, Log);
    State.Warnings.write(Result ? Log : "");
    reportErrors(State, Result ? "" : Log);
    if (!Result)
      return HIPRTC_ERROR_LINKING;
    State.Code = std::move(Result->Code);
    *Code = State.Code.data();
    *Size = State.Code.size();
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcLinkDestroy(hiprtcLinkState Handle) {
  return Links::remove(Handle);
}
