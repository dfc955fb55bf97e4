// A shared array of arrays that a kernel names only as `Array[threadIdx.x]`
// gives each thread a row. A pointer into an array stays within it, so whatever
// is added to such a row's address leads to no other thread's.
#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Operator.h"

namespace hipshot::wave {

class OwnRows {
public:
  explicit OwnRows(llvm::Function &F);

  /// The address of the row in which Address lies, or null.
  llvm::GEPOperator *containing(llvm::Value *Address) const;

private:
  /// The variables that are also named in some other way.
  llvm::DenseSet<const llvm::Value *> Mixed;
};

} // namespace hipshot::wave
