#include "device/wave/Polynomial.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Analysis/ConstraintSystem.h"

#include <algorithm>
#include <numeric>
#include <set>

using namespace llvm;

namespace hipshot::wave {

Polynomial Polynomial::of(Monomial Product) {
  Polynomial Result;
  Result.add(std::move(Product), 1);
  return Result;
}

void Polynomial::add(Monomial Product, int64_t Coefficient) {
  llvm::sort(Product);
  Terms[Product] += Coefficient;
  if (Terms[Product] == 0)
    Terms.erase(Product);
}

int64_t Polynomial::constantPart() const {
  auto Found = Terms.find({});
  return Found == Terms.end() ? 0 : Found->second;
}

SmallVector<unsigned> Polynomial::unknowns() const {
  SmallVector<unsigned> Unknowns;
  for (const Monomial &Product : make_first_range(Terms))
    Unknowns.append(Product);
  return Unknowns;
}

int64_t Polynomial::commonFactor() const {
  int64_t Factor = 0;
  for (int64_t Coefficient : make_second_range(Terms))
    Factor = std::gcd(Factor, Coefficient);
  return Factor;
}

Polynomial operator+(Polynomial A, const Polynomial &B) {
  for (const auto &[Product, Coefficient] : B.Terms)
    A.add(Product, Coefficient);
  return A;
}

Polynomial operator-(const Polynomial &A, const Polynomial &B) {
  return A + B * -1;
}

Polynomial operator*(const Polynomial &A, const Polynomial &B) {
  Polynomial Result;
  for (const auto &[Left, LeftCoefficient] : A.Terms) {
    for (const auto &[Right, RightCoefficient] : B.Terms) {
      Monomial Product = Left;
      Product.append(Right);
      Result.add(std::move(Product), LeftCoefficient * RightCoefficient);
    }
  }
  return Result;
}

Polynomial operator/(const Polynomial &A, const Polynomial &B) {
  Polynomial Result;
  if (B.Terms.empty())
    return Result;
  const auto &[Factors, Divisor] = *B.Terms.rbegin();
  for (const auto &[Product, Coefficient] : A.Terms) {
    Monomial Rest;
    std::ranges::set_difference(Product, Factors, std::back_inserter(Rest));
    if (Rest.size() + Factors.size() == Product.size() &&
        Coefficient % Divisor == 0)
      Result.add(std::move(Rest), Coefficient / Divisor);
  }
  return Result;
}

/// Drops the rows that an unknown with no other bound can always satisfy.
static void dropLooseRows(std::set<SmallVector<int64_t>> &Rows, size_t Width) {
  for (size_t Before = 0; std::exchange(Before, Rows.size()) != Rows.size();) {
    for (size_t Column : seq<size_t>(1, Width)) {
      auto Has = [&](int64_t Sign) {
        return any_of(Rows, [&](auto &Row) { return Row[Column] * Sign > 0; });
      };
      if (Has(1) != Has(-1))
        std::erase_if(Rows, [&](auto &Row) { return Row[Column] != 0; });
    }
  }
}

bool mayAllBeNonNegative(ArrayRef<Polynomial> Rows) {
  std::map<Monomial, size_t> Columns = {{{}, 0}};
  for (const Polynomial &Row : Rows)
    for (const Monomial &Product : make_first_range(Row.Terms))
      Columns.try_emplace(Product, Columns.size());

  // LLVM's solver is for rationals, so each row is first rounded for integers.
  std::set<SmallVector<int64_t>> Rounded;
  for (const Polynomial &Row : Rows) {
    int64_t Divisor = 0;
    for (const auto &[Product, Coefficient] : Row.Terms)
      if (!Product.empty())
        Divisor = std::gcd(Divisor, Coefficient);
    if (Divisor == 0) {
      if (Row.constantPart() < 0)
        return false;
      continue;
    }
    SmallVector<int64_t> Entries(Columns.size());
    for (const auto &[Product, Coefficient] : Row.Terms)
      Entries[Columns[Product]] = -Coefficient / Divisor;
    Entries[0] = divideFloorSigned(Row.constantPart(), Divisor);
    Rounded.insert(std::move(Entries));
  }
  dropLooseRows(Rounded, Columns.size());

  ConstraintSystem System;
  for (const SmallVector<int64_t> &Entries : Rounded)
    System.addVariableRow(Entries);
  return System.mayHaveSolution();
}

} // namespace hipshot::wave
