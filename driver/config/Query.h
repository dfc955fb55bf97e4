// hipshot-config answers under several names. Each is a table of queries.
#pragma once

#include "support/Process.h"

#include "llvm/ADT/StringRef.h"

namespace hipshot::driver {

struct Query {
  /// With spaces between them.
  llvm::StringLiteral Spellings;
  llvm::StringLiteral Meaning;
  std::string (*Answer)();
};

/// Escaped as pkg-config does, for Make and for eval.
std::string forShell(const Flags &Words);

llvm::ArrayRef<Query> ownQueries();

llvm::ArrayRef<Query> hipconfigQueries();

/// What rocm_agent_enumerator and amdgpu-arch do, whatever their arguments.
void listAmdProcessors(llvm::StringRef Program);

} // namespace hipshot::driver
