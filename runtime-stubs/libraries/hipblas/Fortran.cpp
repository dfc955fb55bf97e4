#include "libraries/hipblas/Fortran.h"

#include "libraries/common/Elements.h"
#include "libraries/hipblas/Widening.h"

#include <algorithm>
#include <cctype>
#include <cstring>

namespace hipshot::libraries::blas {

const VendorLibrary &openBlas() {
  static const VendorLibrary Library("openblas", {0});
  return Library;
}

static std::string letterOf(hipDataType Type) {
  const bool IsDouble = realPartOf(Type) == HIP_R_64F;
  if (isComplex(Type))
    return IsDouble ? "z" : "c";
  return IsDouble ? "d" : "s";
}

static char flagOf(const Argument &Given) {
  switch (Given.Role) {
  case 'o':
    return "NTC"[Given.Value - HIPBLAS_OP_N];
  case 'f':
    return "UL"[Given.Value - HIPBLAS_FILL_MODE_UPPER];
  case 'd':
    return "NU"[Given.Value - HIPBLAS_DIAG_NON_UNIT];
  default:
    return "LR"[Given.Value - HIPBLAS_SIDE_LEFT];
  }
}

/// BLAS refuses a leading dimension of 0, even for an empty matrix.
static int numberOf(const Argument &Given) {
  return int(Given.Role == 'l' ? std::max<Word>(Given.Value, 1) : Given.Value);
}

static bool mixesTypes(const Routine &Called) {
  return Called.Prefix.empty() || Called.Prefix == "H" || Called.Prefix == "Bf";
}

static std::string fortranName(const Routine &Called, hipDataType Working) {
  std::string Prefix(Called.Prefix), Name(Called.Kind.Name);
  Name[0] = char(std::tolower(Name[0]));
  if (!mixesTypes(Called)) {
    Prefix[0] = char(std::tolower(Prefix[0]));
    return Prefix + Name + "_";
  }
  Prefix = letterOf(Working);
  if (!isComplex(Working))
    return Prefix + (Name == "dotc" ? "dot" : Name) + "_";
  if (Name == "nrm2")
    return letterOf(realPartOf(Working)) + Prefix + "nrm2_";
  return Prefix + (Name == "dot" ? "dotu" : Name) + "_";
}

/// Calls a routine that returns a number, and stores that.
static void callForResult(void *Function, std::span<const Word> Words,
                          const Call &Problem, const Argument &Result) {
  void *To = toPointer(Result.Value);
  const Routine &Called = *Problem.Called;
  if (Called.Prefix.starts_with('I')) {
    // The host is little-endian, so the first bytes are the narrower type.
    const int64_t Index = callWith<int>(Function, Words);
    std::memcpy(To, &Index, Result.Elements.Bytes);
    return;
  }
  const bool IsProduct = Problem.find("V", 1);
  const hipDataType Working = workingType(Problem);
  std::complex<double> Value;
  switch (IsProduct ? Working : realPartOf(Working)) {
  case HIP_R_32F:
    Value = callWith<float>(Function, Words);
    break;
  case HIP_R_64F:
    Value = callWith<double>(Function, Words);
    break;
  case HIP_C_32F:
    Value = callWith<std::complex<float>>(Function, Words);
    break;
  default:
    Value = callWith<std::complex<double>>(Function, Words);
  }
  storeElement(IsProduct ? Result.Type : realPartOf(Result.Type), To, Value);
}

/// Fortran takes everything by address.
static void callFortran(void *Function, const Call &Problem) {
  std::array<int, MaxWords> Values = {};
  std::vector<Word> Words;
  for (const Argument &Each : Problem.Arguments) {
    if (Each.isOneOf("aIPMV")) {
      Words.push_back(Each.Value);
    } else if (Each.isOneOf("ofdsmnkbuli")) {
      int &Value = Values[Words.size()];
      Value = Each.isOneOf("ofds") ? flagOf(Each) : numberOf(Each);
      Words.push_back(toWord(&Value));
    }
  }
  if (const Argument *Result = Problem.find("R"))
    callForResult(Function, Words, Problem, *Result);
  else
    callWith<void>(Function, Words);
}

namespace {

struct Matrix {
  char *First;
  Word Leading;
};

} // namespace

static Matrix matrixOf(const Call &Problem, unsigned Nth) {
  return {toPointer<char>(Problem.find("MO", Nth)->Value),
          numberOf(*Problem.find("l", Nth))};
}

static void copyMatrix(const Call &Problem, Word Rows, Matrix From, Matrix To) {
  const Word Bytes = Problem.find("M")->Elements.Bytes;
  for (Word Column = 0; Column != Problem.Size.N && Rows != 0; ++Column)
    std::memmove(To.First + Column * To.Leading * Bytes,
                 From.First + Column * From.Leading * Bytes, Rows * Bytes);
}

/// BLAS multiplies by a triangle in place.
static void multiplyByTriangle(void *Function, Call &Problem) {
  copyMatrix(Problem, Problem.Size.M, matrixOf(Problem, 1),
             matrixOf(Problem, 2));
  auto End = Problem.Arguments.end();
  Problem.Arguments.erase(End - 4, End - 2);
  callFortran(Function, Problem);
}

/// Either term may be the result, so both are scaled into copies.
static void addMatrices(void *Scale, void *Add, const Call &Problem) {
  const int M = int(Problem.Size.M), N = int(Problem.Size.N), Step = 1;
  const hipDataType Type = workingType(Problem);
  const size_t ColumnBytes = M * bytesOf(Type);
  std::vector<char> Terms[2];
  if (M == 0 || N == 0)
    return;
  for (unsigned Nth : {0, 1}) {
    Terms[Nth].resize(ColumnBytes * N);
    const void *Factor = toPointer(Problem.find("a", Nth)->Value);
    const Matrix From = matrixOf(Problem, Nth);
    char Flag = flagOf(*Problem.find("o", Nth));
    if (Flag == 'C' && !isComplex(Type))
      Flag = 'T';
    const int Leading = int(From.Leading);
    if (From.First && loadElement(Type, Factor) != 0.0)
      call(Scale, "C", &Flag, Flag == 'N' ? &M : &N, Flag == 'N' ? &N : &M,
           Factor, From.First, &Leading, Terms[Nth].data(), &M);
  }
  std::complex<double> One;
  storeElement(Type, &One, 1);
  for (size_t Offset = 0; Offset != Terms[0].size(); Offset += ColumnBytes)
    call(Add, &M, &One, &Terms[1][Offset], &Step, &Terms[0][Offset], &Step);
  copyMatrix(Problem, M, {Terms[0].data(), M}, matrixOf(Problem, 2));
}

/// Through LAPACKE, which finds the workspace.
static void callLapack(void *Function, Call &Problem) {
  constexpr Word ColumnMajor = 102;
  const std::string_view Name = Problem.Called->Kind.Name;
  std::vector<Word> Words = {ColumnMajor};
  if (Name == "getrf")
    Words.push_back(Problem.Size.N);
  for (const Argument &Each : Problem.Arguments)
    if (Each.Role == 'o')
      Words.push_back(flagOf(Each));
    else if (!Each.isOneOf("DH"))
      Words.push_back(Each.isPointer() ? Each.Value : numberOf(Each));
  if (Name == "getri") {
    // It inverts in place.
    const Matrix Result = matrixOf(Problem, 1);
    copyMatrix(Problem, Problem.Size.N, matrixOf(Problem, 0), Result);
    Words = {ColumnMajor, Problem.Size.N, toWord(Result.First), Result.Leading,
             Problem.find("Q")->Value};
  }
  const int Status = callWith(Function, Words);
  if (const Argument *Each = Problem.find("D"); Each && Each->Value)
    *toPointer<int>(Each->Value) = Status;
}

static Solver solverOf(void (*Solve)(void *, Call &), const std::string &Name) {
  void *Function = openBlas().find(Name);
  return Function ? Solver(std::bind_front(Solve, Function)) : Solver();
}

Solver findSolver(const Call &Work) {
  const Routine &Called = *Work.Called;
  const hipDataType Working = workingType(Work);
  const std::string Name(Called.Kind.Name), Letter = letterOf(Working);
  for (const Argument &Each : Work.Arguments)
    if ((Each.isOneOf("mnkbuli") && Each.Value != numberOf(Each) &&
         Each.Value != 0) ||
        (Each.Role == 'Q' && Each.Value == 0))
      return {};

  if (Work.find("DH"))
    return solverOf(callLapack, "LAPACKE_" + Letter + Name);
  if (Name == "geam") {
    void *Scale = openBlas().find(Letter + "omatcopy_"),
         *Add = openBlas().find(Letter + "axpy_");
    return Scale && Add ? Solver(std::bind_front(addMatrices, Scale, Add))
                        : Solver();
  }
  if (Name == "trmm")
    return solverOf(multiplyByTriangle, fortranName(Called, Working));
  if (!mixesTypes(Called))
    return solverOf(
        [](void *Function, Call &One) { callFortran(Function, One); },
        fortranName(Called, Working));
  return solverOf(
      [](void *Function, Call &One) {
        const Widened Copies(One);
        callFortran(Function, One);
      },
      fortranName(Called, Working));
}

} // namespace hipshot::libraries::blas
