// Copies of functions with their callees inlined and their variables in
// registers. No access to shared memory and no branch is moved or merged, so a
// copy still has the order and the shape of the source.
#pragma once

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace hipshot::wave {

/// What a function does, itself or in a callee.
enum Trait : unsigned {
  NamesShared = 1,
  VotesOrShuffles = 2,
  Synchronizes = 4,
  UsesVolatile = 8,
  UsesAtomics = 16,
};

class Flattener {
public:
  Flattener(llvm::Module &M, llvm::FunctionAnalysisManager &Analyses);
  /// Erases the copies.
  ~Flattener();

  unsigned traitsOf(const llvm::Function &F) const { return Traits.lookup(&F); }
  /// Those of any function that Call may reach. A primitive has none.
  unsigned traitsOf(const llvm::CallBase &Call) const;
  llvm::SmallVector<llvm::Function *>
  calleesOf(const llvm::CallBase &Call) const;

  /// Whether a meeting in F would make the target inline more than it can.
  bool isTooLargeForMeetings(llvm::Function &F);

  /// A copy of F that the caller may change. Calls remain where they are
  /// indirect or recursive, and to large functions that have no trait.
  llvm::Function &copy(llvm::Function &F);
  /// Inlines those of Calls that can be, and returns whether there were any.
  bool inlineCalls(llvm::Function &Copy,
                   llvm::ArrayRef<llvm::CallBase *> Calls);
  /// Gives Copy the form that Branches and findDivergent need.
  void normalizeLoops(llvm::Function &Copy);

private:
  llvm::Function *flatBodyOf(llvm::Function &F);
  uint64_t sizeOfCallTree(llvm::Function &F);
  bool isWorthInlining(const llvm::CallBase &Call);
  template <class Pass> void run(Pass &&Transform, llvm::Function &Copy);

  llvm::FunctionAnalysisManager &Analyses;
  llvm::DenseMap<const llvm::Function *, unsigned> Traits;
  llvm::SmallVector<llvm::Function *> AddressTaken, Copies;
  unsigned IndirectTraits = 0;
  llvm::DenseMap<llvm::Function *, uint64_t> TreeSizes;
  /// Null while it is being made, or if it cannot be inlined.
  llvm::DenseMap<llvm::Function *, llvm::Function *> FlatBodies;
};

} // namespace hipshot::wave
