// Addresses and branch conditions as polynomials over the values that cannot be
// taken apart further. Index arithmetic is taken not to overflow, except that
// an unsigned number may stand for a negative one.
#pragma once

#include "device/wave/Branches.h"
#include "device/wave/OwnRows.h"
#include "device/wave/Polynomial.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

#include <deque>

namespace hipshot::wave {

struct Atom {
  /// Whether the lanes that compute it together agree on it.
  bool Uniform = true;
  /// The innermost loop in whose turns it may change.
  const llvm::Loop *Home = nullptr;
  /// If there are any, it is a function of these alone.
  llvm::SmallVector<unsigned, 2> Inputs;
  bool NonNegative = false;
  /// Data, whose arithmetic may well overflow.
  bool Wild = false;
  /// It counts threads, turns or runs of them, so it moves in whole steps.
  bool Counts = false;
  /// Each is at least 0.
  llvm::SmallVector<Polynomial, 0> Facts;
  /// It is this value with the bits of its last input flipped.
  std::optional<Polynomial> Flips;
};

struct AddressForm {
  Polynomial Offset;
  /// Each is at least 0 when the access is made.
  llvm::SmallVector<Polynomial, 0> Facts;
  /// Its distance from the start of its variable, or 0 if that is not known.
  Polynomial PastStart;
};

class IndexForms {
public:
  /// Width is the block's size along its first axis, or 0 if it is not known.
  IndexForms(llvm::Function &F, const Branches &Flow,
             const llvm::DenseSet<const llvm::Value *> &Divergent,
             int64_t Width = 0);

  AddressForm describe(llvm::Value *Address, llvm::BasicBlock *Block);
  const Atom &atom(unsigned Number) const { return Atoms[Number]; }

  /// The thread's number in its block. An axis that the function never reads
  /// is taken to be one thread wide.
  Polynomial Thread;
  /// Its index along each axis.
  Polynomial Indices[3];
  /// The atoms of the thread's wave, and of the lane that the target reports.
  unsigned Wave = 0, Lane = 0;

private:
  struct Division {
    unsigned Quotient;
    Polynomial Remainder;
  };

  Polynomial formOf(llvm::Value *V);
  std::optional<Polynomial> expand(llvm::Value *V);
  std::optional<Polynomial> expandArithmetic(llvm::BinaryOperator &I);
  std::optional<Polynomial> expandMask(llvm::BinaryOperator &I);
  std::optional<Polynomial> expandRecurrence(llvm::PHINode &Phi);
  std::optional<Polynomial> flip(const Polynomial &Bits, const Polynomial &By);
  std::optional<Division> divide(const Polynomial &Dividend,
                                 const Polynomial &Divisor, bool ByBits);
  unsigned createAtom(Atom New);
  Polynomial opaque(llvm::Value *V);
  bool isNonNegative(const Polynomial &Form) const;
  bool isWild(const Polynomial &Form) const;
  void addCondition(llvm::Value *Condition, bool Holds, AddressForm &To);
  void addSubscripts(llvm::Value *Address, AddressForm &To);
  void addOwnRow(llvm::Value *Address, AddressForm &To);

  const Branches &Flow;
  const llvm::DenseSet<const llvm::Value *> &Divergent;
  const llvm::DataLayout &DL;
  OwnRows Rows;
  std::deque<Atom> Atoms;
  llvm::MapVector<llvm::Value *, Polynomial> Forms;
  std::map<std::pair<Polynomial, Polynomial>, Division> Divisions;
  llvm::DenseMap<const llvm::Loop *, unsigned> Turns;
  Polynomial Sizes[3], DynamicShared;
  unsigned Depth = 0;
};

} // namespace hipshot::wave
