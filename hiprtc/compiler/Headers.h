// The headers of a compile that are not on disk under their names. They appear
// through an overlay of the file system, so no name that the program chose is
// ever created.
#pragma once

#include "Protocol.h"
#include "support/Process.h"

#include "llvm/ADT/StringMap.h"

namespace hipshot::rtc {

/// Text, which diagnostics and __FILE__ then call Name.
std::string underName(llvm::StringRef Name, llvm::StringRef Text);

class Headers {
public:
  explicit Headers(llvm::ArrayRef<NamedFile> InMemory);

  /// Makes Clang find them, and include what every source sees.
  driver::Flags flags() const;

  /// The lasting files that the Make rule in RuleFile depends on.
  driver::Flags filesIn(llvm::StringRef RuleFile) const;

private:
  void show(llvm::StringRef Folder, llvm::StringRef Name, llvm::StringRef File);

  /// The real file behind each path.
  llvm::StringMap<std::string> Shown;
  /// Searched before every other folder, and after.
  std::string First, Last;
};

} // namespace hipshot::rtc
