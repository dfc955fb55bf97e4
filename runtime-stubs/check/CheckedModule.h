// A loaded module that was built with checks. Thread-safe. Destroyed when none
// of its kernels runs, and before its segment is freed.
#pragma once

#include "abi/SiteTable.h"
#include "abi/SpirvChecks.h"
#include "support/Status.h"

#include <span>

namespace hipshot::checker {

class CheckedModule {
public:
  /// Header is the ChecksSymbol of a segment in the process's own memory. This
  /// starts the checking, which the device has allowed.
  static Status create(std::span<char> Segment, void *Header,
                       std::unique_ptr<CheckedModule> &Result);
  CheckedModule(ModuleHeader &Header, SiteTable Table);
  CheckedModule(const CheckedModule &) = delete;
  ~CheckedModule();

  /// Null if there is none.
  const CheckedKernel *findKernel(const std::string &Name) const;

private:
  std::span<const uint64_t> variables() const {
    return {Header.Variables, Header.VariableCount};
  }

  ModuleHeader &Header;
  const SiteTable Table;
};

} // namespace hipshot::checker
