// Polynomials with integer coefficients, over numbered unknowns.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <map>

namespace hipshot::wave {

/// A product of unknowns, in increasing order. The empty one is 1.
using Monomial = llvm::SmallVector<unsigned, 3>;

struct Polynomial {
  Polynomial(int64_t Constant = 0) { add({}, Constant); }
  static Polynomial of(Monomial Product);

  void add(Monomial Product, int64_t Coefficient);
  int64_t constantPart() const;
  bool isConstant() const { return Terms.size() == Terms.count({}); }
  /// With repeats.
  llvm::SmallVector<unsigned> unknowns() const;
  /// The greatest common divisor of the coefficients, or 0 if there are none.
  int64_t commonFactor() const;

  bool operator<(const Polynomial &Other) const { return Terms < Other.Terms; }

  /// No coefficient is 0.
  std::map<Monomial, int64_t> Terms;
};

Polynomial operator+(Polynomial A, const Polynomial &B);
Polynomial operator-(const Polynomial &A, const Polynomial &B);
Polynomial operator*(const Polynomial &A, const Polynomial &B);
/// The terms of A that the last term of B divides, each divided by it.
Polynomial operator/(const Polynomial &A, const Polynomial &B);

/// False only if no integers make all of Rows at least 0. Each monomial is
/// taken for an unknown of its own.
bool mayAllBeNonNegative(llvm::ArrayRef<Polynomial> Rows);

} // namespace hipshot::wave
