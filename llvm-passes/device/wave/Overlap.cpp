// Each of the two lanes gets its own copy of the atoms on which they may
// differ. The accesses are apart if no integers satisfy all that is known of
// both. The solver is linear and rational, so the search tries each order of
// the two copies of a counter, and multiplies what it knows by the strides it
// sees. Where that fails, it compares the addresses digit by digit.

#include "device/wave/Overlap.h"

#include "device/wave/Model.h"

#include "llvm/IR/Instructions.h"

#include <set>

using namespace llvm;
using namespace hipshot::wave;

static constexpr unsigned MaxCases = 6;

namespace {

class LanePair {
public:
  LanePair(const IndexForms &Forms, function_ref<bool(const Loop *)> IsOneTurn,
           unsigned &Budget)
      : Forms(Forms), IsOneTurn(IsOneTurn), Budget(Budget) {}

  bool mayOverlap(const AddressForm &First, int64_t FirstSize,
                  const AddressForm &Second, int64_t SecondSize);

private:
  /// Difference is negative, positive, or 0 together with AlsoZero.
  struct Case {
    Polynomial Difference, AlsoZero;
    std::set<Monomial> Strides;
    bool MayBeZero = true;
  };

  bool isCommon(unsigned Number) const;
  Polynomial in(unsigned Side, const Polynomial &Form) const;
  void reach(const Polynomial &Form);
  void addFacts(unsigned Number);
  void addCases(unsigned Number);
  void excludeZero(unsigned Number, const AddressForm &Form);
  bool mayHold(const Polynomial &Row);
  bool isSmaller(const Polynomial &Digit, const Polynomial &Radix);
  bool search(ArrayRef<Case> Left);
  bool addSignsOfProducts();
  void compareDigits(const Polynomial &Difference);

  const IndexForms &Forms;
  function_ref<bool(const Loop *)> IsOneTurn;
  unsigned &Budget;
  /// The atoms in play, each with the common factors that multiply it.
  MapVector<unsigned, std::set<Monomial>> Reached;
  SmallVector<Polynomial, 0> Rows;
  SmallVector<Case, 0> Cases;
  /// Atoms on which the lanes must agree if the accesses are to overlap.
  std::set<unsigned> Equal;
};

} // namespace

bool LanePair::isCommon(unsigned Number) const {
  const Atom &Each = Forms.atom(Number);
  return Number == Forms.Wave || Equal.contains(Number) ||
         (Each.Uniform && (!Each.Home || IsOneTurn(Each.Home)) &&
          all_of(Each.Inputs, [&](unsigned Input) { return isCommon(Input); }));
}

Polynomial LanePair::in(unsigned Side, const Polynomial &Form) const {
  Polynomial Result;
  for (const auto &[Product, Coefficient] : Form.Terms) {
    Monomial Renamed = Product;
    for (unsigned &Number : Renamed)
      Number = 2 * Number + (isCommon(Number) ? 0 : Side);
    Result.add(std::move(Renamed), Coefficient);
  }
  return Result;
}

void LanePair::reach(const Polynomial &Form) {
  for (const Monomial &Product : make_first_range(Form.Terms)) {
    for (auto [Index, Number] : enumerate(Product)) {
      Monomial Stride = Product;
      Stride.erase(Stride.begin() + Index);
      Reached[Number].insert(Monomial());
      if (!isCommon(Number) && all_of(Stride, [&](unsigned Factor) {
            return isCommon(Factor) && Forms.atom(Factor).NonNegative;
          }))
        Reached[Number].insert(Stride);
    }
  }
}

void LanePair::addFacts(unsigned Number) {
  for (const Monomial &Stride : Reached[Number])
    for (const Polynomial &Fact : Forms.atom(Number).Facts)
      for (unsigned Side : {0, 1})
        Rows.push_back(in(Side, Fact * Polynomial::of(Stride)));
}

void LanePair::addCases(unsigned Number) {
  const Atom &Each = Forms.atom(Number);
  Polynomial Self = Polynomial::of({Number});
  if (isCommon(Number))
    return;
  if (Each.Flips && isCommon(Each.Inputs.back())) {
    // Flipping the same bits is one to one, and undoes itself.
    const Polynomial &Bits = *Each.Flips;
    Cases.push_back(
        {in(0, Self) - in(1, Self), in(0, Bits) - in(1, Bits), {{}}});
    Cases.push_back(
        {in(0, Self) - in(1, Bits), in(0, Bits) - in(1, Self), {{}}});
    Cases.push_back(
        {in(0, Bits) - in(1, Self), in(0, Self) - in(1, Bits), {{}}});
  } else if (Each.Counts) {
    Cases.push_back(
        {in(0, Self) - in(1, Self), 0, Reached[Number], Number != Forms.Lane});
  }
}

/// A stride that is halved in each turn seems as if it could reach 0, where all
/// lanes would collide. Often it would then also lead outside the array.
void LanePair::excludeZero(unsigned Number, const AddressForm &Form) {
  auto Multiplies = [&](auto &Each) { return Each.second.contains({Number}); };
  if (!Forms.atom(Number).NonNegative || none_of(Reached, Multiplies))
    return;
  // The solver gives up on large systems, so this one has a single lane.
  SmallVector<Polynomial, 0> AtZero = {Form.PastStart};
  for (unsigned Each : Form.PastStart.unknowns())
    for (const Polynomial &Fact : Forms.atom(Each).Facts)
      AtZero.push_back(Fact);
  for (unsigned Each : Reached.keys())
    if (Forms.atom(Each).NonNegative)
      AtZero.push_back(Polynomial::of({Each}));
  for (Polynomial &Row : AtZero)
    std::erase_if(Row.Terms,
                  [&](auto &Term) { return is_contained(Term.first, Number); });
  if (!mayAllBeNonNegative(AtZero))
    Rows.push_back(in(0, Polynomial::of({Number})) - 1);
}

/// Whether Row may be at least 0, along with all that is known.
bool LanePair::mayHold(const Polynomial &Row) {
  if (Budget == 0)
    return true;
  --Budget;
  Rows.push_back(Row);
  bool Answer = mayAllBeNonNegative(Rows);
  Rows.pop_back();
  return Answer;
}

/// Whether Digit lies strictly between -Radix and Radix.
bool LanePair::isSmaller(const Polynomial &Digit, const Polynomial &Radix) {
  auto IsProved = [&] {
    return !mayHold(Digit - Radix) && !mayHold(Digit * -1 - Radix);
  };
  SmallVector<unsigned> Own = (Digit - Radix).unknowns();
  SmallVector<Polynomial, 0> All = Rows;
  // What speaks of the digit alone makes a system that the solver can finish.
  erase_if(Rows, [&](const Polynomial &Row) {
    return any_of(Row.unknowns(),
                  [&](unsigned Number) { return !is_contained(Own, Number); });
  });
  bool Answer = IsProved();
  Rows = std::move(All);
  return Answer || IsProved();
}

bool LanePair::search(ArrayRef<Case> Left) {
  if (!mayHold(0))
    return false;
  if (Left.empty() || Budget == 0)
    return true;

  const Case &Next = Left.front();
  auto Try = [&](ArrayRef<Polynomial> Assumed) {
    size_t Earlier = Rows.size();
    for (const Monomial &Stride : Next.Strides)
      for (const Polynomial &Row : Assumed)
        Rows.push_back(Row * in(0, Polynomial::of(Stride)));
    bool Found = search(Left.drop_front());
    Rows.truncate(Earlier);
    return Found;
  };
  return Try(Next.Difference - 1) || Try(Next.Difference * -1 - 1) ||
         (Next.MayBeZero && Try({Next.Difference, Next.Difference * -1,
                                 Next.AlsoZero, Next.AlsoZero * -1}));
}

bool LanePair::addSignsOfProducts() {
  std::set<Monomial> Products;
  for (const Polynomial &Row : Rows)
    for (const Monomial &Product : make_first_range(Row.Terms))
      if (Product.size() > 1 && all_of(Product, [&](unsigned Number) {
            return Forms.atom(Number / 2).NonNegative;
          }))
        Products.insert(Product);
  append_range(Rows, map_range(Products, Polynomial::of));
  return !Products.empty();
}

/// Difference is 0. If it is Radix * High + Low, and Low is smaller than Radix,
/// both are 0 too: two cells of a matrix are one only in one row and column.
void LanePair::compareDigits(const Polynomial &Difference) {
  SmallVector<unsigned> Unknowns = Difference.unknowns();
  Polynomial Reduced = Difference / Difference.commonFactor();
  if (Unknowns.size() == 2) {
    Polynomial Gap =
        Polynomial::of({Unknowns[0]}) - Polynomial::of({Unknowns[0] ^ 1});
    if (Reduced.Terms == Gap.Terms || Reduced.Terms == (Gap * -1).Terms) {
      Equal.insert(Unknowns[0] / 2);
      return;
    }
  }
  // The second lane's atoms, which are the odd ones, count upward.
  for (unsigned Number : std::set(Unknowns.begin(), Unknowns.end())) {
    Polynomial Radix = Reduced / Polynomial::of({Number});
    if (Number % 2 == 0 || (Radix.isConstant() && Radix.constantPart() < 2))
      continue;
    Polynomial High = Reduced / Radix, Low = Reduced - Radix * High;
    if (Low.Terms.size() < Reduced.Terms.size() && isSmaller(Low, Radix)) {
      compareDigits(High);
      compareDigits(Low);
      return;
    }
  }
}

bool LanePair::mayOverlap(const AddressForm &First, int64_t FirstSize,
                          const AddressForm &Second, int64_t SecondSize) {
  Reached.clear();
  Cases.clear();
  Polynomial Distance = in(1, Second.Offset) - in(0, First.Offset);
  Rows = {Polynomial(FirstSize - 1) - Distance, Distance + (SecondSize - 1)};
  Polynomial Apart = in(0, Forms.Thread) - in(1, Forms.Thread);
  Rows.append({Polynomial(Lanes - 1) - Apart, Apart + (Lanes - 1)});
  Cases.push_back({Apart, 0, {{}}, /*MayBeZero=*/false});

  reach(First.Offset);
  reach(Second.Offset);
  reach(Forms.Thread);
  for (auto [Side, Form] : enumerate(std::array{&First, &Second})) {
    for (const Polynomial &Fact : Form->Facts) {
      Rows.push_back(in(Side, Fact));
      reach(Fact);
    }
  }
  for (size_t Next = 0; Next != Reached.size(); ++Next)
    for (const Polynomial &Fact : Forms.atom(Reached.begin()[Next].first).Facts)
      reach(Fact);
  for (unsigned Number : to_vector(Reached.keys())) {
    addFacts(Number);
    if (Cases.size() < MaxCases)
      addCases(Number);
  }
  for (unsigned Number : Reached.keys())
    excludeZero(Number, First);
  // The solver gives up on large systems, so the smaller one is tried first.
  if (!search(Cases) || (addSignsOfProducts() && !search(Cases)))
    return false;

  size_t Known = Equal.size();
  if (Distance.commonFactor() >= std::max(FirstSize, SecondSize))
    compareDigits(Distance);
  return Equal.size() == Known ||
         mayOverlap(First, FirstSize, Second, SecondSize);
}

/// Updates of one kind give one total in any order. Which lane gets which
/// ticket from a single instruction is open even in lockstep.
static bool commute(const Instruction &A, const Instruction &B) {
  const auto *First = dyn_cast<AtomicRMWInst>(&A);
  const auto *Second = dyn_cast<AtomicRMWInst>(&B);
  if (&A == &B && isa<AtomicCmpXchgInst>(A))
    return true;
  return First && Second && First->getOperation() == Second->getOperation() &&
         First->getOperation() != AtomicRMWInst::Xchg &&
         (First == Second || (First->use_empty() && Second->use_empty()));
}

const AddressForm &Overlaps::formOf(unsigned Number) {
  auto [Entry, IsNew] = Addresses.try_emplace(Number);
  if (IsNew)
    Entry->second = Forms.describe(Accesses[Number].Address,
                                   Accesses[Number].At->getParent());
  return Entry->second;
}

bool Overlaps::conflict(unsigned Earlier, unsigned Later,
                        const Loop *Repeated) {
  const Access &A = Accesses[Earlier], &B = Accesses[Later];
  if ((!A.Writes && !B.Writes) || commute(*A.At, *B.At) ||
      !((A.MayBeShared && B.MayBeShared) ||
        (A.At->isVolatile() && B.At->isVolatile())))
    return false;
  if (!A.Address || !B.Address)
    return true;
  auto [Answer, IsNew] = Answers.try_emplace({Earlier, Later, Repeated}, false);
  if (!IsNew || !mayShareObject(A.Address, B.Address))
    return Answer->second;

  auto IsOneTurn = [&](const Loop *L) {
    return L->contains(A.At) && L->contains(B.At) &&
           !(Repeated && Repeated->contains(L));
  };
  return Answer->second = !A.Size || !B.Size ||
                          LanePair(Forms, IsOneTurn, Budget)
                              .mayOverlap(formOf(Earlier), int64_t(*A.Size),
                                          formOf(Later), int64_t(*B.Size));
}
