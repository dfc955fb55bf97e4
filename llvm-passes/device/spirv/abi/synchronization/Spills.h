// What a kernel needs when its blocks are joined anew, around its barriers.
#pragma once

#include "llvm/IR/Function.h"

namespace hipshot::spirv {

/// Joined anew, blocks would seem to end the lives of other paths' variables.
void dropLifetimes(llvm::Function &Kernel);

/// Moves Kernel's variables to a new entry block, which has no terminator yet.
llvm::BasicBlock *separateVariables(llvm::Function &Kernel);

/// Moves to memory the values that no longer dominate their uses. The optimiser
/// may put them back only if there are few enough.
void repairDominance(llvm::Function &Kernel, size_t MostInRegisters);

/// Notes the order in which a thread runs a kernel's blocks, so that values
/// which are never live together can later share their memory.
class Spills {
public:
  explicit Spills(llvm::Function &Kernel);

  /// As the function above, but the values stay in memory. New blocks must not
  /// use the kernel's old values.
  void repairDominance();

private:
  llvm::Function &Kernel;
  /// No thread goes from a block to one with a lower position.
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Positions;
};

} // namespace hipshot::spirv
