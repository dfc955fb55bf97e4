// The accesses through which one lane may pass a value to another: those that
// may be to shared memory, and volatile ones to global memory.
#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace llvm {
class CallBase;
class Function;
class Instruction;
class Value;
} // namespace llvm

namespace hipshot::wave {

class Flattener;

bool namesSharedMemory(const llvm::Value *V);

/// The values of a function that may hold an address in shared memory.
class SharedPointers {
public:
  /// IsGivenSome says that F's caller may have left such addresses anywhere.
  SharedPointers(llvm::Function &F, const Flattener &Functions,
                 bool IsGivenSome);

  bool contains(const llvm::Value *V) const {
    return Values.contains(V) || namesSharedMemory(V);
  }
  /// Whether the callee may come by one other than by naming a variable.
  bool reach(const llvm::CallBase &Call) const;

private:
  bool mayBeStoredAt(const llvm::Value *Address) const;
  void storeAt(const llvm::Value *Address);
  void visit(llvm::Instruction &I, const Flattener &Functions);

  llvm::DenseSet<const llvm::Value *> Values;
  /// The local variables that hold one.
  llvm::DenseSet<const llvm::Value *> Holders;
  bool Escaped;
};

struct Access {
  llvm::Instruction *At;
  /// Null if it may be anywhere.
  llvm::Value *Address;
  std::optional<uint64_t> Size;
  bool Writes;
  bool MayBeShared;
};

/// Splits each copy within shared memory into one that reads and one that
/// writes, since every lane must read before any writes.
void splitSharedCopies(llvm::Function &F, const SharedPointers &Shared);

llvm::SmallVector<Access, 0> findAccesses(llvm::Function &F,
                                          const SharedPointers &Shared,
                                          const Flattener &Functions);

/// False if the two addresses are known to lie in different objects.
bool mayShareObject(const llvm::Value *A, const llvm::Value *B);

} // namespace hipshot::wave
