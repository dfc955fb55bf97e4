#include "LaunchSites.h"

#include "ArgumentLayout.h"
#include "HostValues.h"
#include "device/specialize/Expected.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace hipshot;

/// Later scalars are not guessed, and later kinds of site join the last.
static constexpr size_t MaxScalars = 128, MaxSites = 8;

namespace {

/// A number or a pointer among a kernel's arguments.
struct Scalar {
  unsigned Argument;
  MemberPath Path;
  QualType Type;
  uint32_t Offset;
};

struct SiteKernel {
  uint32_t BlockSize = 0;
  SmallVector<Scalar, 0> Scalars;
  ExpectedLaunches Expected;
};

} // namespace

static void listScalars(const ASTContext &Context, const Scalar &Whole,
                        const std::string &Name, SiteKernel &Kernel) {
  if (Kernel.Scalars.size() == MaxScalars)
    return;
  const CXXRecordDecl *Record = Whole.Type->getAsCXXRecordDecl();
  if (!Record) {
    if (Whole.Type->isScalarType() && Context.getTypeSize(Whole.Type) <= 64) {
      Kernel.Scalars.push_back(Whole);
      Kernel.Expected.Names.push_back({Whole.Offset, Name});
    }
    return;
  }
  if (Record->isUnion())
    return;
  for (auto [Field, Member] :
       zip_equal(Record->fields(), memberNames(*Record))) {
    if (Field->isBitField())
      continue;
    Scalar Part = Whole;
    Part.Path.push_back(Field);
    Part.Type = Field->getType();
    Part.Offset += Context.getFieldOffset(Field) / 8;
    listScalars(Context, Part, Name + "." + Member.str(), Kernel);
  }
}

static SiteKernel describeKernel(const FunctionDecl &Kernel) {
  KernelLayout Layout = *layOutArguments(Kernel);
  SiteKernel Result;
  Result.BlockSize = Layout.blockSize();
  for (auto [Index, Parameter] : enumerate(Kernel.parameters()))
    listScalars(Kernel.getASTContext(),
                {unsigned(Index),
                 {},
                 Parameter->getType(),
                 Layout.Arguments[Index].Slot.Offset},
                parameterName(*Parameter), Result);
  return Result;
}

/// Allocations are aligned, so a pointer is unless the source shows an offset.
static bool showsOffset(const Expr *Source, HostValues &Values,
                        const ASTContext &Context) {
  if (const auto *Address = dyn_cast_or_null<UnaryOperator>(Source);
      Address && Address->getOpcode() == UO_AddrOf)
    Source = Address->getSubExpr()->IgnoreParens();
  const Expr *Base = nullptr, *Index = nullptr;
  if (const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(Source);
      Element && !Element->getType()->isPointerType()) {
    Base = Element->getBase();
    Index = Element->getIdx();
  } else if (const auto *Sum = dyn_cast_or_null<BinaryOperator>(Source)) {
    Base = Sum->getLHS();
    Index = Sum->getRHS();
  }
  QualType Element = Base ? Base->getType()->getPointeeType() : QualType();
  if (Element.isNull() || Element->isIncompleteType() ||
      !Element->isConstantSizeType())
    return false;
  std::optional<APValue> Count = Values.numberOf(*Index);
  uint64_t Elements = Count && Count->isInt()
                          ? Count->getInt().extOrTrunc(64).getZExtValue()
                          : 1;
  return Elements * Context.getTypeSizeInChars(Element).getQuantity() %
         VectorAlignment;
}

static void readPointer(const Expr &Given, const Scalar &Pointer,
                        HostValues &Values, ASTContext &Context,
                        LaunchPattern &Site) {
  SmallVector<const Expr *> Sources = Values.sourcesOf(Given, Pointer.Path);
  if (llvm::all_of(Sources, [](const Expr *Source) {
        const auto *Cast = dyn_cast_or_null<CastExpr>(Source);
        return Cast && Cast->getCastKind() == CK_NullToPointer;
      }))
    Site.set(exactBits(Pointer.Offset, sizeof(void *), 0));
  else if (llvm::none_of(Sources, [&](const Expr *Source) {
             return showsOffset(Source, Values, Context);
           }))
    Site.set(alignedPointerBits(Pointer.Offset));
}

static Extents readExtents(const Expr &Given, HostValues &Values) {
  Extents Size = {};
  if (const CXXRecordDecl *Dim3 = Given.getType()->getAsCXXRecordDecl())
    for (auto [Extent, Field] : llvm::zip(Size, Dim3->fields()))
      if (auto Number = Values.numberOf(Given, {Field});
          Number && Number->isInt())
        Extent = Number->getInt().getLimitedValue(UINT32_MAX);
  return Size;
}

static LaunchPattern readSite(const CUDAKernelCallExpr &Launch,
                              const SiteKernel &Kernel, HostValues &Values,
                              ASTContext &Context) {
  LaunchPattern Site(Kernel.BlockSize);
  if (const CallExpr *Shape = Launch.getConfig();
      Shape && Shape->getNumArgs() >= 2) {
    Site.Grid = readExtents(*Shape->getArg(0), Values);
    Site.Block = readExtents(*Shape->getArg(1), Values);
  }
  for (const Scalar &Each : Kernel.Scalars) {
    if (Each.Argument >= Launch.getNumArgs())
      break;
    const Expr &Given = *Launch.getArg(Each.Argument);
    if (Each.Type->isPointerType()) {
      readPointer(Given, Each, Values, Context, Site);
    } else if (std::optional<APValue> Number =
                   Values.numberOf(Given, Each.Path)) {
      llvm::APInt Bits = Number->isInt() ? Number->getInt()
                                         : Number->getFloat().bitcastToAPInt();
      Site.set(exactBits(Each.Offset, Context.getTypeSize(Each.Type) / 8,
                         Bits.zextOrTrunc(64).getZExtValue()));
    }
  }
  return Site;
}

static const FunctionDecl *functionNamedBy(const Expr *Source) {
  if (const auto *Address = dyn_cast_or_null<UnaryOperator>(Source))
    Source = Address->getSubExpr()->IgnoreParens();
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(Source);
  const auto *Named = Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
  return Named ? Named->getDefinition() : nullptr;
}

void hipshot::annotateLaunches(ArrayRef<const FunctionDecl *> Kernels,
                               ArrayRef<const FunctionDecl *> Functions) {
  if (Kernels.empty())
    return;
  ASTContext &Context = Kernels.front()->getASTContext();
  HostValues Values(Context);
  for (const FunctionDecl *Function : Functions)
    Values.study(*Function);
  llvm::DenseMap<const FunctionDecl *, SiteKernel> Described;
  for (const FunctionDecl *Kernel : Kernels)
    Described[Kernel] = describeKernel(*Kernel);

  for (const CUDAKernelCallExpr *Launch : Values.launches()) {
    for (const Expr *Callee : Values.sourcesOf(*Launch->getCallee())) {
      auto Found = Described.find(functionNamedBy(Callee));
      if (Found == Described.end())
        continue;
      LaunchPattern Site = readSite(*Launch, Found->second, Values, Context);
      std::vector<LaunchPattern> &Sites = Found->second.Expected.Sites;
      if (llvm::is_contained(Sites, Site))
        continue;
      if (Sites.size() == MaxSites)
        Sites.back().intersect(Site);
      else
        Sites.push_back(std::move(Site));
    }
  }
  // Clang emits a function's annotations last of all.
  for (const FunctionDecl *Kernel : Kernels)
    const_cast<FunctionDecl *>(Kernel)->addAttr(AnnotateAttr::CreateImplicit(
        Context, ExpectedTag.str() + encodeExpected(Described[Kernel].Expected),
        nullptr, 0));
}
