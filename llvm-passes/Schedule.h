// Where in Clang's pipeline a pass runs, and on which modules.
#pragma once

#include "NamedPass.h"

namespace hipshot {

/// In the order in which they come. Within a stage, the passes that all
/// targets share run before a target's own.
enum class Stage { Start, BeforeInlining, Simplified, Optimized, Last };

enum class Scope {
  Host,
  DeviceUnit,
  /// With -fgpu-rdc such a pass waits for the device link.
  DeviceProgram,
};

struct ScheduledPass {
  PassDefinition<llvm::Module> Pass;
  Stage When;
  Scope Where;
};

struct Schedule {
  template <PassName Name> void add(Stage When, Scope Where, auto Transform) {
    Passes.push_back({definePass<Name>(std::move(Transform)), When, Where});
  }

  std::vector<ScheduledPass> Passes;
};

} // namespace hipshot
