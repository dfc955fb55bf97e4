// The driver stops at its first error. Files.h cleans up as it exits.
#pragma once

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace hipshot::driver {

/// Prints "WHERE: error: MESSAGE" and exits.
[[noreturn]] void failAt(const llvm::Twine &Where, const llvm::Twine &Message);

[[noreturn]] inline void fail(const llvm::Twine &Message) {
  failAt("hipshot", Message);
}

/// Unwraps the result of reading File.
template <typename T>
T check(llvm::Expected<T> Result, const llvm::Twine &File) {
  if (!Result)
    fail("cannot read '" + File + "': " + toString(Result.takeError()));
  return std::move(*Result);
}

} // namespace hipshot::driver
