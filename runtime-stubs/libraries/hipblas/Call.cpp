#include "libraries/hipblas/Call.h"

#include "libraries/common/Elements.h"

#include <algorithm>
#include <utility>

namespace hipshot::libraries::blas {

const Argument *Call::find(std::string_view Roles, unsigned Nth) const {
  for (const Argument &Each : Arguments)
    if (Each.isOneOf(Roles) && Nth-- == 0)
      return &Each;
  return nullptr;
}

Call Call::problem(Word Index) const {
  Call One = {Called, Batching::None, Arguments, Size};
  std::erase_if(One.Arguments, [](Argument &Each) { return Each.Role == '#'; });
  for (Argument &Each : One.Arguments) {
    if (!Each.isPointer() || Each.Value == 0)
      continue;
    if (Form == Batching::Pointers && Each.isListed())
      Each.Value = toPointer<Word>(Each.Value)[Index];
    else
      Each.Value += Index * Each.Stride * Each.Elements.Bytes;
  }
  return One;
}

static hipDataType typeOfPrefix(std::string_view Prefix) {
  if (Prefix == "H" || Prefix == "Bf")
    return Prefix == "H" ? HIP_R_16F : HIP_R_16BF;
  auto Has = [&](const char *Letters) {
    return Prefix.find_first_of(Letters) != std::string_view::npos;
  };
  if (Has("Zz"))
    return HIP_C_64F;
  if (Has("Cc"))
    return HIP_C_32F;
  return Has("Dd") ? HIP_R_64F : HIP_R_32F;
}

/// The routines without _v2 take a hipblasDatatype_t, whose numbers no
/// hipDataType or hipblasComputeType_t has.
static Word modernType(Word Given) {
  static constexpr std::pair<Word, hipDataType> Twins[] = {
      {HIPBLAS_R_16F, HIP_R_16F},  {HIPBLAS_C_16F, HIP_C_16F},
      {HIPBLAS_R_32F, HIP_R_32F},  {HIPBLAS_C_32F, HIP_C_32F},
      {HIPBLAS_R_64F, HIP_R_64F},  {HIPBLAS_C_64F, HIP_C_64F},
      {HIPBLAS_R_16B, HIP_R_16BF}, {HIPBLAS_C_16B, HIP_C_16BF},
      {HIPBLAS_R_8I, HIP_R_8I},    {HIPBLAS_C_8I, HIP_C_8I},
      {HIPBLAS_R_8U, HIP_R_8U},    {HIPBLAS_C_8U, HIP_C_8U},
      {HIPBLAS_R_32I, HIP_R_32I},  {HIPBLAS_C_32I, HIP_C_32I}};
  for (auto [Old, New] : Twins)
    if (Old == Given)
      return New;
  return Given;
}

static Word modernComputeType(Word Given) {
  if (modernType(Given) == Given)
    return Given;
  switch (realPartOf(hipDataType(modernType(Given)))) {
  case HIP_R_16F:
    return HIPBLAS_COMPUTE_16F;
  case HIP_R_32F:
    return HIPBLAS_COMPUTE_32F;
  case HIP_R_64F:
    return HIPBLAS_COMPUTE_64F;
  case HIP_R_32I:
    return HIPBLAS_COMPUTE_32I;
  default:
    return -1;
  }
}

static hipDataType scalarType(Word Computed, bool IsComplex) {
  if (Computed <= HIPBLAS_COMPUTE_16F_PEDANTIC)
    return HIP_R_16F;
  if (Computed <= HIPBLAS_COMPUTE_32F_FAST_TF32)
    return IsComplex ? HIP_C_32F : HIP_R_32F;
  if (Computed <= HIPBLAS_COMPUTE_64F_PEDANTIC)
    return IsComplex ? HIP_C_64F : HIP_R_64F;
  return HIP_R_32I;
}

static void setType(Argument &Operand, hipDataType Type) {
  Operand.Type = Type;
  Operand.Elements.Bytes = bytesOf(Type);
}

/// Lets the last argument describe those before it.
static void applyLast(Call &Work) {
  Argument &Last = Work.Arguments.back();
  Sizes &Size = Work.Size;
  switch (Last.Role) {
  case 'm':
    Size.M = Last.Value;
    break;
  case 'n':
    Size.N = Last.Value;
    break;
  case 'k':
    Size.K = Last.Value;
    break;
  case 'b':
    Size.Below = Last.Value;
    break;
  case 'u':
    Size.Above = Last.Value;
    break;
  case 'o':
    (Work.find("o", 1) ? Size.PlainB : Size.PlainA) =
        Last.Value == HIPBLAS_OP_N;
    break;
  case 's':
    Size.Left = Last.Value == HIPBLAS_SIDE_LEFT;
    break;
  case '#':
    Work.Problems = Last.Value;
    break;
  case 'R':
  case 'D':
    Last.Stride = 1;
    break;
  case 'Q':
    Last.Stride = Size.N;
    break;
  case 'e':
    Last.Value = modernType(Last.Value);
    break;
  case 't':
    Last.Value = modernType(Last.Value);
    for (Argument *Before = &Last - 1; Before->Role == (&Last - 1)->Role;
         --Before)
      setType(*Before, hipDataType(Last.Value));
    break;
  case 'c':
    Last.Value = modernComputeType(Last.Value);
    for (Argument &Each : Work.Arguments)
      if (Each.Role == 'a')
        setType(Each,
                scalarType(Last.Value, isComplex(Work.find("M", 2)->Type)));
    break;
  default:
    break;
  }
}

static bool isValidEnumerator(const Argument &Each) {
  auto Within = [&](Word First, Word Last) {
    return First <= Each.Value && Each.Value <= Last;
  };
  switch (Each.Role) {
  case 'o':
    return Within(HIPBLAS_OP_N, HIPBLAS_OP_C);
  case 'f':
    return Within(HIPBLAS_FILL_MODE_UPPER, HIPBLAS_FILL_MODE_LOWER);
  case 'd':
    return Within(HIPBLAS_DIAG_NON_UNIT, HIPBLAS_DIAG_UNIT);
  case 's':
    return Within(HIPBLAS_SIDE_LEFT, HIPBLAS_SIDE_RIGHT);
  case 'c':
    return Within(HIPBLAS_COMPUTE_16F, HIPBLAS_COMPUTE_32I_PEDANTIC);
  default:
    return true;
  }
}

/// A complex matrix has one transpose that keeps an update symmetric, and
/// another that keeps it Hermitian.
static bool suitsUpdate(const Call &Work, Word Transpose) {
  const Family &Kind = Work.Called->Kind;
  return !Kind.Roles.starts_with("fonk") ||
         !isComplex(typeOfPrefix(Work.Called->Prefix)) ||
         Transpose !=
             (Kind.Name.starts_with("he") ? HIPBLAS_OP_T : HIPBLAS_OP_C);
}

/// The first argument with a wrong value, or null. As in BLAS, a routine on
/// vectors alone takes any size and increment.
static const Argument *findWrong(const Call &Work) {
  const Sizes &Size = Work.Size;
  const bool HasMatrix = Work.find("MP");
  const bool IsEmpty = std::min({Size.M, Size.N, Work.Problems}) <= 0;
  // A product over no terms reads neither factor.
  const bool HasNoTerms = Size.K == 0 && !Work.find("V");
  const std::array<Word, 3> Least = Work.Called->Kind.LeastLeading(Size);
  size_t Matrix = 0;
  for (const Argument &Each : Work.Arguments) {
    const bool IsSkipped =
        IsEmpty || (HasNoTerms && Each.Role == 'M' && !Each.Elements.IsWritten);
    const bool IsNeeded =
        Each.isOneOf("RH") || (Each.isOneOf("aIPMVD") && !IsSkipped);
    if ((IsNeeded && Each.Value == 0) ||
        (HasMatrix && Each.isOneOf("mnkbu#") && Each.Value < 0) ||
        (HasMatrix && Each.Role == 'i' && Each.Value == 0 && !Work.find("s")) ||
        (Each.Role == 'l' && Each.Value < Least[Matrix++]) ||
        (Each.Role == 'o' && !suitsUpdate(Work, Each.Value)))
      return &Each;
  }
  return nullptr;
}

hipblasStatus_t readCall(const Routine &Called, std::span<const Word> Words,
                         std::span<const Pointee> Pointees, Call &Result) {
  if (Called.Kind.Roles.empty())
    return unsupported(Called);
  Result = {&Called, Called.isNamed("Strided")   ? Batching::Strides
                     : Called.isNamed("Batched") ? Batching::Pointers
                                                 : Batching::None};
  Result.Arguments.reserve(Called.Kind.Roles.size());
  size_t Next = 0, Operand = 0;
  for (char Role : Called.Kind.Roles) {
    if (Role == '#' && Result.Form == Batching::None)
      continue;
    const Argument &Read = Result.Arguments.emplace_back(
        Role, Words[Next], Pointees[Next], typeOfPrefix(Called.Prefix));
    ++Next;
    applyLast(Result);
    if (Read.isPointer())
      Operand = Result.Arguments.size() - 1;
    if (Result.Form == Batching::Strides && Read.isOneOf("liPIQ"))
      Result.Arguments[Operand].Stride = Words[Next++];
  }

  if (!std::ranges::all_of(Result.Arguments, isValidEnumerator))
    return HIPBLAS_STATUS_INVALID_ENUM;
  for (const Argument &Each : Result.Arguments)
    if (Each.isOneOf("te") && bytesOf(hipDataType(Each.Value)) == 0)
      return unsupported(Called);
  const Argument *Wrong = findWrong(Result);
  if (const Argument *Status = Result.find("H"); Status && Status->Value)
    *toPointer<int>(Status->Value) =
        Wrong ? int(Result.Arguments.data() - Wrong) - 1 : 0;
  return Wrong ? HIPBLAS_STATUS_INVALID_VALUE : HIPBLAS_STATUS_SUCCESS;
}

hipblasStatus_t unsupported(const Routine &Called) {
  sayUnsupported(Called.Symbol);
  return HIPBLAS_STATUS_NOT_SUPPORTED;
}

} // namespace hipshot::libraries::blas
