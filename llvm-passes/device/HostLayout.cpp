// Makes every kernel read its arguments where the host's stub puts them. Each
// parameter is given its offset as an attribute. On a target that places
// parameters by their types, one that would land elsewhere becomes an array of
// bytes, with padding before it if need be.

#include "KernelLayout.h"
#include "Passes.h"
#include "device/Target.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

#define DEBUG_TYPE "hipshot-host-layout"

STATISTIC(NumLaidOut, "Number of kernels given a layout");

namespace {

/// One parameter of the signature that fits the block.
struct Parameter {
  /// Null for padding.
  Argument *Original;
  ArgumentSlot Slot;
  /// Set if it is passed as bytes.
  MaybeAlign ByteAlignment;
};

} // namespace

static Type *valueType(const Argument &Arg) {
  Type *Pointee = Arg.getPointeeInMemoryValueType();
  return Pointee ? Pointee : Arg.getType();
}

/// The least and the greatest alignment that a back end may give Arg.
static std::pair<Align, Align> possibleAlignments(const Argument &Arg) {
  Align OfType =
      Arg.getParent()->getDataLayout().getABITypeAlign(valueType(Arg));
  if (!Arg.hasPointeeInMemoryValueAttr())
    return {OfType, OfType};
  Align Stated = Arg.getParamAlign().value_or(OfType);
  return {Stated, std::max(Stated, OfType)};
}

static void findPointers(Type *T, uint32_t Offset, const std::string &Name,
                         const DataLayout &DL, KernelLayout &Layout) {
  if (T->isPointerTy()) {
    Layout.Pointers.push_back({Offset, Name});
  } else if (auto *Struct = dyn_cast<StructType>(T)) {
    for (auto [Index, Member] : enumerate(Struct->elements()))
      findPointers(Member,
                   Offset + DL.getStructLayout(Struct)->getElementOffset(Index),
                   Name + "." + std::to_string(Index), DL, Layout);
  } else if (auto *Array = dyn_cast<ArrayType>(T)) {
    Type *Element = Array->getElementType();
    for (uint64_t Index : seq(Array->getNumElements()))
      findPointers(Element, Offset + Index * DL.getTypeAllocSize(Element),
                   Name + "[" + std::to_string(Index) + "]", DL, Layout);
  }
}

/// For IR that the plugin has not seen, such as `opt` may be given.
static KernelLayout layoutOfSignature(const Function &Kernel) {
  const DataLayout &DL = Kernel.getDataLayout();
  KernelLayout Layout;
  for (const Argument &Arg : Kernel.args()) {
    Align Alignment = possibleAlignments(Arg).first;
    ArgumentSlot Slot{uint32_t(alignTo(Layout.blockSize(), Alignment)),
                      uint32_t(DL.getTypeAllocSize(valueType(Arg)))};
    Layout.Arguments.push_back({Slot, uint32_t(Alignment.value()), {Slot}});
    findPointers(valueType(Arg), Slot.Offset, Arg.getName().str(), DL, Layout);
  }
  return Layout;
}

static SmallVector<Parameter> planParameters(Function &Kernel,
                                             const KernelLayout &Layout,
                                             uint32_t MaxAlignment) {
  SmallVector<Parameter> Plan;
  uint32_t End = 0;
  for (auto [Arg, Host] : zip_equal(Kernel.args(), Layout.Arguments)) {
    auto [Least, Greatest] = possibleAlignments(Arg);
    ArgumentSlot Slot = Host.Slot;
    // PTX has no parameters of no bytes.
    if (Slot.Size == 0)
      continue;
    if (Greatest.value() <= MaxAlignment &&
        alignTo(End, Least) == Slot.Offset &&
        alignTo(End, Greatest) == Slot.Offset &&
        Kernel.getDataLayout().getTypeAllocSize(valueType(Arg)) == Slot.Size) {
      Plan.push_back({&Arg, Slot, std::nullopt});
    } else {
      Align Alignment(std::min(Host.Alignment, MaxAlignment));
      if (alignTo(End, Alignment) != Slot.Offset)
        Plan.push_back({nullptr, {End, Slot.Offset - End}, Align(1)});
      Plan.push_back({&Arg, Slot, Alignment});
    }
    End = Slot.Offset + Slot.Size;
  }
  return Plan;
}

static void markOffset(Argument &Arg, uint32_t Offset) {
  Arg.addAttr(Attribute::get(Arg.getContext(), OffsetAttribute,
                             std::to_string(Offset)));
}

/// The value of Planned.Original, from the bytes that took its place.
static Value *restore(IRBuilder<> &Builder, const Parameter &Planned,
                      Argument &Bytes) {
  Argument &Original = *Planned.Original;
  if (!Original.hasPointeeInMemoryValueAttr())
    return Builder.CreateAlignedLoad(Original.getType(), &Bytes,
                                     Planned.ByteAlignment);
  if (Original.getParamAlign().valueOrOne() <= *Planned.ByteAlignment)
    return &Bytes;
  AllocaInst *Copy = Builder.CreateAlloca(valueType(Original));
  Copy->setAlignment(possibleAlignments(Original).second);
  Builder.CreateMemCpy(Copy, Copy->getAlign(), &Bytes, Planned.ByteAlignment,
                       Planned.Slot.Size);
  return Copy;
}

static void rewriteSignature(Function &Kernel, ArrayRef<Parameter> Plan,
                             const Target::PackedParameters &Packing) {
  LLVMContext &Context = Kernel.getContext();
  AttributeList Attributes = Kernel.getAttributes();
  SmallVector<Type *> Types;
  SmallVector<AttributeSet> ParameterAttributes;
  for (const Parameter &Planned : Plan) {
    if (!Planned.ByteAlignment) {
      Types.push_back(Planned.Original->getType());
      ParameterAttributes.push_back(Planned.Original->getAttributes());
      continue;
    }
    AttrBuilder Bytes(Context);
    Bytes.addTypeAttr(
        Packing.Attribute,
        ArrayType::get(Type::getInt8Ty(Context), Planned.Slot.Size));
    Bytes.addAlignmentAttr(Planned.ByteAlignment);
    Types.push_back(PointerType::get(Context, Packing.AddressSpace));
    ParameterAttributes.push_back(AttributeSet::get(Context, Bytes));
  }

  Function *Fitted = Function::Create(
      FunctionType::get(Kernel.getReturnType(), Types, false),
      Kernel.getLinkage(), Kernel.getAddressSpace(), "", Kernel.getParent());
  Fitted->copyAttributesFrom(&Kernel);
  Fitted->setAttributes(AttributeList::get(Context, Attributes.getFnAttrs(), {},
                                           ParameterAttributes));
  Fitted->copyMetadata(&Kernel, 0);
  Fitted->setComdat(Kernel.getComdat());
  Fitted->takeName(&Kernel);
  Fitted->splice(Fitted->begin(), &Kernel);

  IRBuilder<> Builder(&Fitted->front(), Fitted->front().begin());
  for (auto [Planned, Arg] : zip_equal(Plan, Fitted->args())) {
    markOffset(Arg, Planned.Slot.Offset);
    if (!Planned.Original)
      continue;
    Arg.takeName(Planned.Original);
    Planned.Original->replaceAllUsesWith(
        Planned.ByteAlignment ? restore(Builder, Planned, Arg) : &Arg);
  }
  for (Argument &Dropped : Kernel.args())
    if (!Dropped.use_empty())
      Dropped.replaceAllUsesWith(Constant::getNullValue(Dropped.getType()));
  Kernel.replaceAllUsesWith(Fitted);
  Kernel.eraseFromParent();
}

static void adopt(Function &Kernel, const KernelLayout &Layout,
                  const Target &Device) {
  Kernel.setName(Layout.symbolFor(Kernel.getName()));
  attachLayout(Kernel, Layout);
  if (Device.Parameters) {
    SmallVector<Parameter> Plan =
        planParameters(Kernel, Layout, Device.Parameters->MaxAlignment);
    if (Plan.size() != Kernel.arg_size() ||
        any_of(Plan, [](auto &P) { return P.ByteAlignment.has_value(); })) {
      rewriteSignature(Kernel, Plan, *Device.Parameters);
      return;
    }
  }
  for (auto [Arg, Host] : zip_equal(Kernel.args(), Layout.Arguments))
    markOffset(Arg, Host.Slot.Offset);
}

bool hipshot::adoptHostLayout(Module &M, ModuleAnalysisManager &) {
  MapVector<Function *, KernelLayout> Layouts = takeAnnotatedLayouts(M);
  for (Function *Kernel : generalKernels(M)) {
    if (hasLayout(*Kernel))
      continue;
    ++NumLaidOut;
    auto *Found = Layouts.find(Kernel);
    KernelLayout Layout =
        Found != Layouts.end() ? Found->second : layoutOfSignature(*Kernel);
    if (Layout.Arguments.size() == Kernel->arg_size())
      adopt(*Kernel, Layout, *findTarget(M));
    else
      M.getContext().emitError("hipshot: this target drops an argument of " +
                               Kernel->getName());
  }
  return true;
}

#undef DEBUG_TYPE
