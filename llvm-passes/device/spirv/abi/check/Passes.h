// The passes of -fhipshot-check (docs/debugging.md), in the order that they
// run. The last two leave alone a module that the first has not marked.
#pragma once

#include "llvm/IR/Module.h"

namespace hipshot::spirv {

struct CheckRequest {
  /// Of checker::Kind.
  uint32_t Kinds = 0;
  /// As in checker::SiteTable.
  std::vector<std::string> SystemFolders;
};

/// Runs in Clang, on code that is not optimised.
void prepareChecks(llvm::Module &M, const CheckRequest &Request);
/// What the units that were linked into M asked for.
CheckRequest readCheckRequest(const llvm::Module &M);

void insertChecks(llvm::Module &M);
void guardAccesses(llvm::Module &M);

/// The attribute of a parameter that the source calls __restrict__.
inline constexpr llvm::StringLiteral RestrictAttribute = "hipshot-restrict";
/// That of a warp barrier that the source asks for, unlike a meeting.
inline constexpr llvm::StringLiteral WrittenAttribute = "hipshot-written";
/// That of a check whose result says whether to make the next access.
inline constexpr llvm::StringLiteral GuardAttribute = "hipshot-guard";
/// The metadata of that access.
inline constexpr llvm::StringLiteral GuardedName = "hipshot.guarded";
/// The metadata of a kernel's checker::Thread, if its block takes a state.
inline constexpr llvm::StringLiteral TakesBlockName = "hipshot.takes.block";

} // namespace hipshot::spirv
