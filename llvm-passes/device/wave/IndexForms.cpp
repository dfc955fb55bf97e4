#include "device/wave/IndexForms.h"

#include "device/Target.h"
#include "device/wave/Model.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace hipshot::wave;

static constexpr int64_t MaxCoefficient = 1 << 20;
static constexpr unsigned MaxTerms = 12, MaxDegree = 3, MaxDepth = 32;
/// How many enclosing branches are asked what they know.
static constexpr unsigned MaxConditions = 6;

static bool isSmall(const Polynomial &Form) {
  return Form.Terms.size() <= MaxTerms && all_of(Form.Terms, [](auto &Term) {
           return Term.first.size() <= MaxDegree &&
                  std::abs(Term.second) <= MaxCoefficient;
         });
}

/// 1 if V is positive, 0 if it is not negative, and otherwise -1. Assumed holds
/// the phis being judged, each with the answer that is being tried.
static int leastOf(Value *V, SmallDenseMap<Value *, int> &Assumed,
                   unsigned Depth = 0) {
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return Number->isNegative() ? -1 : !Number->isZero();
  auto *I = dyn_cast<Instruction>(V);
  if (Assumed.contains(V))
    return Assumed[V];
  if (!I || !I->getType()->isIntegerTy() || Depth == 8)
    return -1;
  auto Of = [&](Value *Part) { return leastOf(Part, Assumed, Depth + 1); };
  if (auto *Phi = dyn_cast<PHINode>(I); Phi && Phi->getNumOperands() <= 2) {
    for (int Tried : {1, 0}) {
      Assumed[V] = Tried;
      bool Holds = all_of(Phi->operand_values(),
                          [&](Value *Each) { return Of(Each) >= Tried; });
      Assumed.erase(V);
      if (Holds)
        return Tried;
    }
  }
  switch (I->getOpcode()) {
  case Instruction::Add:
  case Instruction::Mul:
    return std::min(Of(I->getOperand(0)), Of(I->getOperand(1)));
  case Instruction::Shl:
    return Of(I->getOperand(0));
  case Instruction::SDiv:
  case Instruction::UDiv:
  case Instruction::AShr:
  case Instruction::LShr:
    if (Of(I->getOperand(0)) >= 0 &&
        (I->getOpcode() != Instruction::SDiv || Of(I->getOperand(1)) >= 0))
      return 0;
    break;
  case Instruction::Trunc:
  case Instruction::Call:
    if (auto *Source =
            dyn_cast<CallBase>(isa<TruncInst>(I) ? I->getOperand(0) : I)) {
      Role::Kinds Kind = roleOf(*Source).Kind;
      if (Kind == Role::BlockSize || Kind == Role::ThreadIndex)
        return Kind == Role::BlockSize;
    }
    break;
  default:
    break;
  }
  return isKnownNonNegative(V, I->getDataLayout()) ? 0 : -1;
}

IndexForms::IndexForms(Function &F, const Branches &Flow,
                       const DenseSet<const Value *> &Divergent, int64_t Width)
    : Flow(Flow), Divergent(Divergent), DL(F.getDataLayout()), Rows(F) {
  auto Below = [&](const Polynomial &Limit) {
    unsigned Number = createAtom({});
    Atom &Index = Atoms[Number];
    Index.Uniform = false;
    Index.NonNegative = Index.Counts = true;
    Index.Facts = {Polynomial::of({Number}),
                   Limit - Polynomial::of({Number}) - 1};
    return Number;
  };
  bool IsRead[Role::UnknownAxis + 1] = {};
  for (Instruction &I : instructions(F))
    if (Role Read = roleOf(I); Read.Kind == Role::ThreadIndex)
      IsRead[Read.Axis] = true;
  // A callee cannot know what its callers read.
  if (IsRead[Role::UnknownAxis] || !F.hasKernelCallingConv() ||
      !is_contained(IsRead, true))
    fill(IsRead, true);
  IsRead[0] &= Width != 1;

  for (unsigned Axis : {2, 1, 0}) {
    unsigned Size = createAtom({});
    Sizes[Axis] = Polynomial::of({Size});
    Atoms[Size].NonNegative = true;
    Atoms[Size].Facts = {Sizes[Axis] - 1};
    if (Axis == 0 && Width > 1)
      Sizes[Axis] = Width;
    Indices[Axis] = Polynomial::of({Below(Sizes[Axis])});
    if (IsRead[Axis])
      Thread = Thread * Sizes[Axis] + Indices[Axis];
  }
  Lane = Below(Lanes);
  Wave = divide(Thread, Lanes, /*ByBits=*/true).value_or(Division{}).Quotient;
  DynamicShared = Polynomial::of({createAtom({})});
}

unsigned IndexForms::createAtom(Atom New) {
  Atoms.push_back(std::move(New));
  return Atoms.size() - 1;
}

Polynomial IndexForms::opaque(Value *V) {
  Polynomial Form = Polynomial::of({createAtom({})});
  Atom &New = Atoms.back();
  New.Uniform = !Divergent.contains(V);
  auto *I = dyn_cast<Instruction>(V);
  New.Home = I ? Flow.Loops.getLoopFor(I->getParent()) : nullptr;
  SmallDenseMap<Value *, int> Assumed;
  int Least = leastOf(V, Assumed);
  New.NonNegative = Least >= 0;
  New.Wild = !New.Uniform;
  if (New.NonNegative)
    New.Facts.push_back(Form - Least);
  if (V->getType()->isIntegerTy())
    if (APInt Most =
            computeConstantRange(V, /*ForSigned=*/false).getUnsignedMax();
        New.NonNegative && Most.ule(MaxCoefficient)) {
      New.Facts.push_back(Polynomial(Most.getSExtValue()) - Form);
      New.Wild = false;
    }
  return Form;
}

bool IndexForms::isNonNegative(const Polynomial &Form) const {
  return all_of(Form.Terms, [](auto &Term) { return Term.second > 0; }) &&
         all_of(Form.unknowns(),
                [&](unsigned Number) { return Atoms[Number].NonNegative; });
}

bool IndexForms::isWild(const Polynomial &Form) const {
  return any_of(Form.unknowns(),
                [&](unsigned Number) { return Atoms[Number].Wild; });
}

Polynomial IndexForms::formOf(Value *V) {
  if (const auto *Known = Forms.find(V); Known != Forms.end())
    return Known->second;
  std::optional<Polynomial> Form;
  if (++Depth < MaxDepth)
    Form = expand(V);
  --Depth;
  Polynomial Result = Form && isSmall(*Form) ? *Form : opaque(V);
  return Forms[V] = Result;
}

std::optional<Polynomial> IndexForms::expand(Value *V) {
  if (auto *Number = dyn_cast<ConstantInt>(V))
    return Number->getValue().isSignedIntN(32)
               ? std::optional(Polynomial(Number->getSExtValue()))
               : std::nullopt;
  if (auto *Variable = dyn_cast<GlobalVariable>(V);
      Variable && Variable->isDeclaration() &&
      Variable->getAddressSpace() == SharedSpace)
    return DynamicShared;
  if (auto *Step = dyn_cast<GEPOperator>(V)) {
    unsigned Width = DL.getIndexTypeSizeInBits(Step->getType());
    SmallMapVector<Value *, APInt, 4> Scaled;
    APInt Fixed(Width, 0);
    if (!Step->getType()->isPointerTy() ||
        !Step->collectOffset(DL, Width, Scaled, Fixed) ||
        !Fixed.isSignedIntN(32) || any_of(Scaled, [](auto &Each) {
          return !Each.second.isSignedIntN(32);
        }))
      return std::nullopt;
    Polynomial Form = formOf(Step->getPointerOperand()) + Fixed.getSExtValue();
    for (auto &[Index, Scale] : Scaled)
      Form = Form + formOf(Index) * Scale.getSExtValue();
    return Form;
  }

  auto IsWide = [](Value *Each) {
    return Each->getType()->isPointerTy() || Each->getType()->isIntegerTy(32) ||
           Each->getType()->isIntegerTy(64);
  };
  if (!IsWide(V))
    return std::nullopt;
  if (Instruction::isCast(Operator::getOpcode(V))) {
    Value *Source = cast<Operator>(V)->getOperand(0);
    return IsWide(Source) ? std::optional(formOf(Source)) : std::nullopt;
  }
  if (auto *Phi = dyn_cast<PHINode>(V))
    return expandRecurrence(*Phi);
  if (auto *Arithmetic = dyn_cast<BinaryOperator>(V))
    return expandArithmetic(*Arithmetic);
  if (auto *Call = dyn_cast<CallBase>(V)) {
    Role Read = roleOf(*Call);
    if (Read.Kind == Role::LaneIndex)
      return Polynomial::of({Lane});
    if (Read.Axis != Role::UnknownAxis)
      return (Read.Kind == Role::ThreadIndex ? Indices : Sizes)[Read.Axis];
  }
  return std::nullopt;
}

std::optional<Polynomial> IndexForms::expandArithmetic(BinaryOperator &I) {
  Polynomial Left = formOf(I.getOperand(0)), Right = formOf(I.getOperand(1));
  if (I.isShift()) {
    if (!Right.isConstant() || uint64_t(Right.constantPart()) > 20)
      return std::nullopt;
    Right = int64_t(1) << Right.constantPart();
  }
  switch (I.getOpcode()) {
  case Instruction::Add:
    return Left + Right;
  case Instruction::Sub:
    return Left - Right;
  case Instruction::Mul:
  case Instruction::Shl:
    return Left * Right;
  case Instruction::Or:
    if (haveNoCommonBitsSet(I.getOperand(0), I.getOperand(1), DL))
      return Left + Right;
    return std::nullopt;
  case Instruction::And:
    return expandMask(I);
  case Instruction::Xor:
    if (Divergent.contains(I.getOperand(1)))
      std::swap(Left, Right);
    return flip(Left, Right);
  default:
    break;
  }
  std::optional<Division> Parts =
      divide(Left, Right, /*ByBits=*/I.getOpcode() == Instruction::AShr);
  if (!Parts)
    return std::nullopt;
  return is_contained({Instruction::URem, Instruction::SRem}, I.getOpcode())
             ? Parts->Remainder
             : Polynomial::of({Parts->Quotient});
}

/// Keeping the bits below a power of two, or the rest, is a division.
std::optional<Polynomial> IndexForms::expandMask(BinaryOperator &I) {
  Value *Bits = nullptr, *Power = nullptr;
  const APInt *Mask = nullptr;
  Polynomial Divisor;
  bool KeepsLow = true;
  if (match(&I, m_c_And(m_Value(Bits), m_APInt(Mask)))) {
    KeepsLow = Mask->isMask();
    APInt Low = KeepsLow ? *Mask : ~*Mask;
    if (!Low.isMask() || Low.uge(MaxCoefficient))
      return std::nullopt;
    Divisor = Low.getSExtValue() + 1;
  } else if (SimplifyQuery Query(DL, &Flow.Dominators, nullptr, &I);
             match(&I, m_c_And(m_Value(Bits),
                               m_CombineOr(m_Add(m_Value(Power), m_AllOnes()),
                                           m_Sub(m_Value(Power), m_One())))) &&
             isKnownToBeAPowerOfTwo(Power, /*OrZero=*/true, Query) &&
             isKnownNonZero(Power, Query)) {
    Divisor = formOf(Power);
  } else {
    return std::nullopt;
  }
  std::optional<Division> Parts =
      divide(formOf(Bits), Divisor, /*ByBits=*/true);
  if (!Parts)
    return std::nullopt;
  return KeepsLow ? Parts->Remainder
                  : Divisor * Polynomial::of({Parts->Quotient});
}

/// ByBits rounds down, and so suits a negative dividend too.
std::optional<IndexForms::Division>
IndexForms::divide(const Polynomial &Dividend, const Polynomial &Divisor,
                   bool ByBits) {
  if (isWild(Dividend) || isWild(Divisor) || Divisor.Terms.empty() ||
      !isNonNegative(Divisor) || (!ByBits && !isNonNegative(Dividend)))
    return std::nullopt;
  auto [Entry, IsNew] = Divisions.try_emplace({Dividend, Divisor});
  if (!IsNew)
    return Entry->second;

  Atom Part;
  Part.Inputs = Dividend.unknowns();
  Part.Inputs.append(Divisor.unknowns());
  Part.NonNegative = true;
  unsigned Rest = createAtom(Part);
  Part.NonNegative = isNonNegative(Dividend);
  Part.Counts = true;
  unsigned Times = createAtom(Part);
  Polynomial Remainder = Polynomial::of({Rest}),
             Quotient = Polynomial::of({Times});
  Polynomial Error = Divisor * Quotient + Remainder - Dividend;
  Atoms[Rest].Facts = {Remainder, Divisor - Remainder - 1, Error, Error * -1};
  Atoms[Times].Facts = {Error, Error * -1};
  if (Part.NonNegative)
    Atoms[Times].Facts.push_back(Quotient);
  return Entry->second = {Times, Remainder};
}

std::optional<Polynomial> IndexForms::flip(const Polynomial &Bits,
                                           const Polynomial &By) {
  if (isWild(Bits) || isWild(By) || !isNonNegative(Bits) || !isNonNegative(By))
    return std::nullopt;
  Atom Mask;
  Mask.Inputs = By.unknowns();
  Atom Flipped;
  Flipped.Inputs = Bits.unknowns();
  Flipped.Inputs.push_back(createAtom(Mask));
  Flipped.NonNegative = true;
  Flipped.Flips = Bits;
  Polynomial Form = Polynomial::of({createAtom(Flipped)});
  Atoms.back().Facts = {Form};
  return Form;
}

/// A value that grows by the same step in each turn of its loop.
std::optional<Polynomial> IndexForms::expandRecurrence(PHINode &Phi) {
  const Loop *L = Flow.Loops.getLoopFor(Phi.getParent());
  if (!L || L->getHeader() != Phi.getParent())
    return std::nullopt;
  size_t Earlier = Forms.size();
  Polynomial Self = opaque(&Phi);
  Forms[&Phi] = Self;
  Polynomial Step =
      formOf(Phi.getIncomingValueForBlock(L->getLoopLatch())) - Self;
  while (Forms.size() > Earlier)
    Forms.pop_back();

  SmallVector<unsigned> Unknowns = Step.unknowns();
  while (!Unknowns.empty()) {
    const Atom &Each = Atoms[Unknowns.pop_back_val()];
    if (Each.Home && L->contains(Each.Home))
      return std::nullopt;
    Unknowns.append(Each.Inputs);
  }
  auto [Entry, IsNew] = Turns.try_emplace(L, Atoms.size());
  Polynomial Turn = Polynomial::of({Entry->second});
  if (IsNew) {
    Atom &Counter = Atoms.emplace_back();
    Counter.Home = L;
    Counter.NonNegative = Counter.Counts = true;
    Counter.Facts = {Turn};
  }
  return formOf(Phi.getIncomingValueForBlock(L->getLoopPreheader())) +
         Step * Turn;
}

void IndexForms::addCondition(Value *Condition, bool Holds, AddressForm &To) {
  Value *A = nullptr, *B = nullptr;
  if (match(Condition, m_Not(m_Value(A))))
    return addCondition(A, !Holds, To);
  CmpPredicate Given;
  if (!match(Condition, m_ICmp(Given, m_Value(A), m_Value(B))) ||
      (!A->getType()->isIntegerTy(32) && !A->getType()->isIntegerTy(64)))
    return;
  CmpInst::Predicate Test =
      Holds ? CmpInst::Predicate(Given) : CmpInst::getInversePredicate(Given);
  Polynomial Low = formOf(A), High = formOf(B);
  if (isWild(Low) || isWild(High))
    return;
  if (ICmpInst::isGT(Test) || ICmpInst::isGE(Test))
    std::swap(Low, High);
  if (Test == CmpInst::ICMP_EQ) {
    To.Facts.append({High - Low, Low - High});
  } else if (Test == CmpInst::ICMP_NE) {
    if (High.Terms.empty() && isNonNegative(Low))
      To.Facts.push_back(Low - 1);
  } else if (CmpInst::isSigned(Test) || isNonNegative(High)) {
    To.Facts.push_back(High - Low - CmpInst::isStrictPredicate(Test));
    if (CmpInst::isUnsigned(Test))
      To.Facts.push_back(Low);
  }
}

/// A subscript of an inner array stays within that array.
void IndexForms::addSubscripts(Value *Address, AddressForm &To) {
  auto *Step = dyn_cast<GEPOperator>(Address);
  if (!Step || Step->getNumIndices() != 2 ||
      !match(Step->getOperand(1), m_Zero()))
    return;
  auto *Outer = dyn_cast<GEPOperator>(Step->getPointerOperand());
  auto *Array = dyn_cast<ArrayType>(Step->getSourceElementType());
  if (Array && Outer && !Outer->hasAllConstantIndices() &&
      Outer->getResultElementType() == Array && Array->getNumElements() > 1 &&
      Array->getNumElements() <= MaxCoefficient) {
    Polynomial Index = formOf(Step->getOperand(2));
    To.Facts.append(
        {Index, Polynomial(int64_t(Array->getNumElements()) - 1) - Index});
  }
  addSubscripts(Step->getPointerOperand(), To);
}

void IndexForms::addOwnRow(Value *Address, AddressForm &To) {
  GEPOperator *Row = Rows.containing(Address);
  if (!Row)
    return;
  auto Size = int64_t(DL.getTypeAllocSize(Row->getResultElementType()));
  Polynomial Within = To.Offset - formOf(Row);
  To.Facts.append({Within, Polynomial(Size - 1) - Within});
}

AddressForm IndexForms::describe(Value *Address, BasicBlock *Block) {
  AddressForm Result{formOf(Address), {}, {}};
  addSubscripts(Address, Result);
  addOwnRow(Address, Result);
  if (auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(Address));
      Variable && is_contained(Result.Offset.unknowns(),
                               formOf(Variable).unknowns().front()))
    Result.PastStart = Result.Offset - formOf(Variable);
  unsigned Asked = 0;
  for (DomTreeNode *Node = Flow.Dominators.getNode(Block);
       Node && Asked != MaxConditions; Node = Node->getIDom()) {
    BasicBlock *From = Node->getBlock()->getSinglePredecessor();
    auto *Branch = From ? dyn_cast<BranchInst>(From->getTerminator()) : nullptr;
    // What a loop that has ended knew was true only of its last turn.
    const Loop *L = From ? Flow.Loops.getLoopFor(From) : nullptr;
    if (!Branch || !Branch->isConditional() || (L && !L->contains(Block)))
      continue;
    addCondition(Branch->getCondition(),
                 Branch->getSuccessor(0) == Node->getBlock(), Result);
    ++Asked;
  }
  return Result;
}
