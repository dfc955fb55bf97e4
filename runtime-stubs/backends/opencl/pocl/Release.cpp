#include "backends/opencl/pocl/Release.h"

#include "support/Status.h"

#include <sstream>

namespace hipshot::opencl::pocl {

std::string Version::text() const {
  return std::to_string(Major) + "." + std::to_string(Minor);
}

static std::optional<Version> versionAfter(std::string_view Word,
                                           std::string_view Text) {
  size_t Found = Text.find(Word);
  if (Found == std::string_view::npos)
    return std::nullopt;
  Version Result;
  char Dot = 0;
  std::istringstream(std::string(Text.substr(Found + Word.size()))) >>
      Result.Major >> Dot >> Result.Minor;
  return Result;
}

std::optional<Release> readRelease(std::string_view PlatformVersion) {
  // "OpenCL 3.0 PoCL 7.1  Linux, Release, RELOC, SPIR-V, LLVM 19.1.7, SLEEF"
  std::optional<Version> Pocl = versionAfter(" PoCL ", PlatformVersion);
  if (!Pocl)
    return std::nullopt;
  return Release{*Pocl,
                 versionAfter(" LLVM ", PlatformVersion).value_or(Version())};
}

void warn(std::string Message) {
  Status(Error::NotSupported, std::move(Message)).print();
}

void warnIfUntested(Release Found) {
  if (Found.Pocl != Tested.Pocl)
    warn("this is PoCL " + Found.Pocl.text() +
         ", but Hipshot knows only how to avoid the wrong results of PoCL " +
         Tested.Pocl.text() + "; use that one, which comes with Hipshot");
}

} // namespace hipshot::opencl::pocl
