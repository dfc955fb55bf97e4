// -fhipshot-check, and the options that choose among its checks.
#pragma once

#include "support/Process.h"

#include "llvm/ADT/StringRef.h"

namespace hipshot::driver {

class Checks {
public:
  /// Returns whether Word is -fhipshot-check or one of its other forms.
  bool take(llvm::StringRef Word);
  /// Word goes to Clang, and may switch AddressSanitizer on or off.
  void observe(llvm::StringRef Word);

  /// Whether the command line asks for them by name, and so needs SPIR-V.
  bool areNamed() const { return Named != 0; }
  bool any() const { return kinds() != 0; }
  /// For the compiles of a HIP file that is built for SPIR-V.
  Flags hostFlags(bool HasDebugInfo) const;
  Flags deviceFlags() const;

private:
  uint32_t kinds() const;

  /// Of checker::Kind.
  uint32_t Named = 0, Refused = 0;
  bool SanitizesAddresses = false;
};

} // namespace hipshot::driver
