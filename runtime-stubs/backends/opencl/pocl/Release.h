// This folder holds all that works around PoCL (docs/pocl.md). A workaround
// that writes to PoCL's or LLVM's memory applies only to the release whose
// layout it knows. One that can only cost speed applies to later releases too.
// Each prints a line when it is needed and cannot apply.
#pragma once

#include <compare>
#include <optional>
#include <string>

namespace hipshot::opencl::pocl {

struct Version {
  int Major = 0, Minor = 0;

  std::string text() const;
  auto operator<=>(const Version &) const = default;
};

/// A PoCL, and the LLVM that it was built with.
struct Release {
  Version Pocl, Llvm;
};

/// The one in env/cpu-device.yml, for which the workarounds were written.
inline constexpr Release Tested = {{7, 1}, {19, 1}};

/// Reads CL_PLATFORM_VERSION. None if the platform is not PoCL.
std::optional<Release> readRelease(std::string_view PlatformVersion);

/// Prints one line of "cause; remedy".
void warn(std::string Message);

void warnIfUntested(Release Found);

} // namespace hipshot::opencl::pocl
