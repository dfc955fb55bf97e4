#include "HostValues.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace hipshot;

static constexpr unsigned MaxSteps = 200;

/// Skips whatever passes a value on as it is.
static const Expr *skipCopies(const Expr *E) {
  for (const Expr *Before = nullptr; E != Before;) {
    Before = E;
    E = E->IgnoreParens();
    if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      if (llvm::is_contained({CK_NoOp, CK_LValueToRValue, CK_BitCast,
                              CK_ConstructorConversion,
                              CK_FunctionToPointerDecay},
                             Cast->getCastKind()) &&
          (Cast->getCastKind() != CK_BitCast || E->getType()->isPointerType()))
        E = Cast->getSubExpr();
    } else if (const auto *Made = dyn_cast<CXXConstructExpr>(E)) {
      if (Made->getConstructor()->isCopyOrMoveConstructor())
        E = Made->getArg(0);
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(E)) {
      E = Default->getExpr();
    } else if (const auto *Initial = dyn_cast<CXXDefaultInitExpr>(E)) {
      E = Initial->getExpr();
    } else if (const auto *List = dyn_cast<InitListExpr>(E)) {
      if (List->getNumInits() == 1 && List->isTransparent())
        E = List->getInit(0);
    } else if (isa<FullExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr>(
                   E)) {
      E = cast<Expr>(*E->child_begin());
    }
  }
  return E;
}

/// Skips `.member`s too, and puts them before Path.
static const Expr *skipMembers(const Expr *E, MemberPath &Path) {
  for (;;) {
    E = skipCopies(E);
    const auto *Member = dyn_cast<MemberExpr>(E);
    if (!Member || Member->isArrow() ||
        !isa<FieldDecl>(Member->getMemberDecl()))
      return E;
    Path.insert(Path.begin(), cast<FieldDecl>(Member->getMemberDecl()));
    E = Member->getBase();
  }
}

static const VarDecl *variableOf(const Stmt *S) {
  const auto *Name = dyn_cast<DeclRefExpr>(S);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Variable ? Variable->getCanonicalDecl() : nullptr;
}

/// Whether E is a variable, or a member of one, that could be written through.
static bool isWritablePlace(const Expr &E) {
  const Expr *Base = E.IgnoreParens();
  while (const auto *Member = dyn_cast<MemberExpr>(Base)) {
    if (Member->isArrow() || !isa<FieldDecl>(Member->getMemberDecl()))
      return false;
    Base = Member->getBase()->IgnoreParens();
  }
  return variableOf(Base) && !E.getType().isConstQualified();
}

void HostValues::noteAssignment(const Expr &Target, const Expr *Value) {
  MemberPath Path;
  const VarDecl *Variable = variableOf(skipMembers(&Target, Path));
  Assignments[Variable].push_back({std::move(Path), Value});
}

void HostValues::study(const FunctionDecl &Function) {
  SmallVector<const Stmt *> Pending = {Function.getBody()};
  while (!Pending.empty()) {
    const Stmt *S = Pending.pop_back_val();
    if (!S)
      continue;
    const auto *E = dyn_cast<Expr>(S);
    // A place that is neither read nor assigned has its address taken.
    if (E && isWritablePlace(*E)) {
      noteAssignment(*E, nullptr);
      continue;
    }
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(S);
        Cast && (Cast->isPRValue() || Cast->getType().isConstQualified()) &&
        isWritablePlace(*Cast->getSubExpr()))
      continue;
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      if (!Lambda->isGenericLambda())
        Pending.push_back(Lambda->getBody());
      continue;
    }

    const Expr *Target = nullptr, *Right = nullptr;
    if (const auto *Binary = dyn_cast<BinaryOperator>(S);
        Binary && Binary->isAssignmentOp()) {
      Target = Binary->getLHS();
      Right = Binary->getRHS();
    } else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(S);
               Operator && Operator->getOperator() == OO_Equal &&
               Context.hasSameUnqualifiedType(Operator->getArg(0)->getType(),
                                              Operator->getArg(1)->getType())) {
      Target = Operator->getArg(0);
      Right = Operator->getArg(1);
    }
    if (Target && isWritablePlace(*Target)) {
      noteAssignment(*Target, isa<CompoundAssignOperator>(E) ? E : Right);
      Pending.push_back(Right);
      continue;
    }

    if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(S)) {
      Launches.push_back(Launch);
    } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
      const FunctionDecl *Callee = Call->getDirectCallee();
      // The object of a member operator comes before the other arguments.
      if (Callee && Callee->isDefined(Callee) && !Callee->isVariadic())
        for (auto [Parameter, Given] : llvm::zip(
                 llvm::reverse(Callee->parameters()),
                 llvm::reverse(ArrayRef(Call->getArgs(), Call->getNumArgs()))))
          Assignments[Parameter].push_back({{}, Given, /*ByCall=*/true});
    }
    llvm::append_range(Pending, S->children());
  }
}

/// What the constructor, list or lambda Whole gives Field, if that is plain.
static const Expr *initialiserOf(const Expr &Whole, const FieldDecl &Field) {
  const CXXRecordDecl *Record = Whole.getType()->getAsCXXRecordDecl();
  if (Record != Field.getParent() || Record->isUnion())
    return nullptr;
  unsigned Index = Field.getFieldIndex();
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&Whole))
    return Lambda->capture_init_begin()[Index];
  if (const auto *List = dyn_cast<InitListExpr>(&Whole)) {
    Index += Record->getNumBases();
    return Index < List->getNumInits() ? List->getInit(Index) : nullptr;
  }
  const auto *Made = dyn_cast<CXXConstructExpr>(&Whole);
  const FunctionDecl *Constructor = nullptr;
  if (!Made || !Made->getConstructor()->isDefined(Constructor))
    return nullptr;
  for (const auto *Each : cast<CXXConstructorDecl>(Constructor)->inits()) {
    if (Each->getMember() != &Field)
      continue;
    const auto *Parameter =
        dyn_cast_or_null<ParmVarDecl>(variableOf(skipCopies(Each->getInit())));
    return Parameter && Parameter->getFunctionScopeIndex() < Made->getNumArgs()
               ? Made->getArg(Parameter->getFunctionScopeIndex())
               : Each->getInit();
  }
  return nullptr;
}

void HostValues::followVariable(const VarDecl &Variable, const MemberPath &Path,
                                Sources &Found) {
  size_t Before = Found.size();
  bool IsSetElsewhere = isa<ParmVarDecl>(Variable) ||
                        Variable.hasDefinition() == VarDecl::DeclarationOnly;
  if (auto Known = Assignments.find(&Variable); Known != Assignments.end()) {
    for (const auto &[Part, Value, ByCall] : Known->second) {
      if (StepsLeft == 0)
        return Found.push_back(nullptr);
      --StepsLeft;
      IsSetElsewhere &= !ByCall;
      if (ArrayRef(Path).take_front(Part.size()) != ArrayRef(Part))
        continue;
      follow(Value, MemberPath(ArrayRef(Path).drop_front(Part.size())), Found);
    }
  }
  // As in `dim3 block; block.x = 64;`, a constructor's default seldom lasts.
  const Expr *Initial = Variable.getAnyInitializer();
  const auto *Made = dyn_cast_or_null<CXXConstructExpr>(Initial);
  bool IsDefault = Made && Made->getConstructor()->isDefaultConstructor();
  if (Initial && !isa<ParmVarDecl>(Variable) &&
      !(IsDefault && Found.size() != Before))
    follow(Initial, Path, Found);
  else if (IsSetElsewhere || Found.size() == Before)
    Found.push_back(nullptr);
}

void HostValues::follow(const Expr *E, MemberPath Path, Sources &Found) {
  if (!E || StepsLeft == 0 || E->isInstantiationDependent())
    return Found.push_back(nullptr);
  --StepsLeft;
  E = skipMembers(E, Path);
  if (const VarDecl *Variable = variableOf(E))
    followVariable(*Variable, Path, Found);
  else if (Path.empty())
    Found.push_back(E);
  else
    follow(initialiserOf(*E, *Path.front()),
           MemberPath(ArrayRef(Path).drop_front()), Found);
}

SmallVector<const Expr *> HostValues::sourcesOf(const Expr &E,
                                                const MemberPath &Path) {
  StepsLeft = MaxSteps;
  SmallVector<const Expr *> Found;
  follow(&E, Path, Found);
  return Found;
}

static bool isNumber(QualType Type) {
  return Type->isIntegralOrEnumerationType() || Type->isRealFloatingType();
}

static std::optional<APValue> evaluate(const Expr &E,
                                       const ASTContext &Context) {
  Expr::EvalResult Result;
  if (E.EvaluateAsRValue(Result, Context) && !Result.HasUndefinedBehavior &&
      (Result.Val.isInt() || Result.Val.isFloat()))
    return Result.Val;
  return std::nullopt;
}

/// Clang evaluates E while each operand's value stands in the operand's place.
std::optional<APValue> HostValues::compute(const Expr &E) {
  if (!isNumber(E.getType()) || isa<CompoundAssignOperator>(E))
    return std::nullopt;
  if (std::optional<APValue> Plain = evaluate(E, Context))
    return Plain;
  if (!isa<BinaryOperator, UnaryOperator, CastExpr, ConditionalOperator,
           CallExpr>(E))
    return std::nullopt;

  SmallVector<std::pair<Stmt **, Stmt *>> Exchanges;
  for (Stmt *&Child : const_cast<Expr &>(E).children()) {
    auto *Operand = dyn_cast_or_null<Expr>(Child);
    if (!Operand || !isNumber(Operand->getType()))
      continue;
    std::optional<APValue> Number = agreedNumber(*Operand, {});
    if (!Number)
      continue;
    QualType Type = Operand->getType();
    auto *Opaque =
        new (Context) ImplicitValueInitExpr(Type.getUnqualifiedType());
    Expr *StandIn = ConstantExpr::Create(Context, Opaque, *Number);
    if (Operand->isGLValue())
      StandIn = new (Context) MaterializeTemporaryExpr(Type, StandIn, true);
    Exchanges.emplace_back(&Child, StandIn);
  }
  auto Exchange = [&] {
    for (auto &[Place, Other] : Exchanges)
      std::swap(*Place, Other);
  };
  Exchange();
  std::optional<APValue> Result = evaluate(E, Context);
  Exchange();
  return Result;
}

static bool areSame(const APValue &A, const APValue &B) {
  return A.getKind() == B.getKind() &&
         (A.isInt() ? llvm::APSInt::isSameValue(A.getInt(), B.getInt())
                    : A.getFloat().bitwiseIsEqual(B.getFloat()));
}

std::optional<APValue> HostValues::agreedNumber(const Expr &E,
                                                const MemberPath &Path) {
  SmallVector<const Expr *> Found;
  follow(&E, Path, Found);
  if (llvm::is_contained(Found, nullptr))
    return std::nullopt;
  QualType Wanted = Path.empty() ? E.getType() : Path.back()->getType();
  std::optional<APValue> Agreed;
  for (const Expr *Source : Found) {
    std::optional<APValue> Number =
        Context.hasSameUnqualifiedType(Source->getType(), Wanted)
            ? compute(*Source)
            : std::nullopt;
    if (!Number || (Agreed && !areSame(*Agreed, *Number)))
      return std::nullopt;
    Agreed = std::move(Number);
  }
  return Agreed;
}

std::optional<APValue> HostValues::numberOf(const Expr &E,
                                            const MemberPath &Path) {
  StepsLeft = MaxSteps;
  return agreedNumber(E, Path);
}
