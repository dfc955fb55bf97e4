// Turns printf, failed assertions, traps, malloc and free into calls to the
// support library. OpenCL cannot end a kernel, so a thread that fails records
// that and returns.
#include "abi/SpirvServices.h"
#include "device/spirv/Diagnostics.h"
#include "device/spirv/abi/Passes.h"
#include "device/spirv/abi/support/SupportLibrary.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

#define DEBUG_TYPE "hipshot-spirv-services"

STATISTIC(NumPrints, "Number of printf calls lowered");

namespace hipshot::spirv {

static constexpr size_t MostInlinedPrints = 8;

static SmallVector<CallInst *> findCalls(Function &Kernel,
                                         ArrayRef<StringRef> Names) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(Kernel))
    if (is_contained(Names, calledPrimitive(I)))
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

static void replace(CallInst &Call, Value *Result) {
  Call.replaceAllUsesWith(Result);
  Call.eraseFromParent();
}

/// The bits of the double that equals Float, since a device may have no
/// doubles.
static Value *toDoubleBits(IRBuilderBase &B, Value *Float) {
  constexpr uint32_t Magnitude = 0x7FFFFFFF, Infinity = 0x7F800000;
  constexpr uint64_t ExtraBias = 1023 - 127, SubnormalScale = 149;
  Type *Word = B.getInt64Ty();
  Value *Bits = B.CreateBitCast(Float, B.getInt32Ty());
  Value *Size = B.CreateAnd(Bits, Magnitude);
  auto IfBelow = [&](uint32_t Limit, Value *Then, Value *Else) {
    return B.CreateSelect(B.CreateICmpULT(Size, B.getInt32(Limit)), Then, Else);
  };
  Value *Normal = IfBelow(
      1 << 23,
      B.CreateBitCast(B.CreateUIToFP(Size, B.getFloatTy()), B.getInt32Ty()),
      Size);
  Value *Added =
      IfBelow(Infinity, B.getInt64(ExtraBias), B.getInt64(0x7FF - 0xFF));
  Added = IfBelow(1 << 23, B.getInt64(ExtraBias - SubnormalScale), Added);
  Added = IfBelow(1, B.getInt64(0), Added);
  Value *Wide = B.CreateShl(B.CreateZExt(Normal, Word), 52 - 23);
  Wide = B.CreateAdd(Wide, B.CreateShl(Added, 52));
  return B.CreateOr(
      Wide, B.CreateShl(B.CreateZExt(B.CreateLShr(Bits, 31), Word), 63));
}

static Value *toWord(IRBuilderBase &Builder, Value *V) {
  Type *Ty = V->getType(), *Word = Builder.getInt64Ty();
  if (Ty->isPointerTy())
    return Builder.CreatePtrToInt(V, Word);
  if (auto *Promoted = dyn_cast<FPExtInst>(V))
    return toWord(Builder, Promoted->getOperand(0));
  if (Ty->isFloatTy() || Ty->is16bitFPTy())
    return toDoubleBits(Builder, Builder.CreateFPExt(V, Builder.getFloatTy()));
  if (Ty->isFloatingPointTy())
    return Builder.CreateBitCast(Builder.CreateFPCast(V, Builder.getDoubleTy()),
                                 Word);
  return Builder.CreateSExtOrTrunc(V, Word);
}

static Value *createStringMask(IRBuilderBase &Builder, Value *Format) {
  if (StringRef Text; getConstantStringInfo(Format, Text))
    return Builder.getInt64(findStrings(Text.str().c_str()));
  return callSupport(Builder, "__hipshot_find_strings", Builder.getInt64Ty(),
                     Format);
}

static void lowerPrintf(CallInst &Call, Value *Values, StringRef Printer) {
  IRBuilder<> Builder(&Call);
  if (Call.arg_size() > MaxPrintArguments + 1 ||
      any_of(Call.args(), [](Value *V) {
        return !V->getType()->isIntOrPtrTy() &&
               !V->getType()->isFloatingPointTy();
      })) {
    reportUnsupported(Call, "printf takes at most " + Twine(MaxPrintArguments) +
                                " values, each a number or a pointer");
    return replace(Call, Builder.getInt32(0));
  }

  ++NumPrints;
  Type *Word = Builder.getInt64Ty();
  for (auto [Index, Argument] : enumerate(Call.args()))
    Builder.CreateStore(toWord(Builder, Argument),
                        Builder.CreateConstGEP1_32(Word, Values, Index));
  replace(Call, callSupport(Builder, Printer, Builder.getInt32Ty(),
                            {Builder.CreateAddrSpaceCast(
                                 Values, Builder.getPtrTy(GenericSpace)),
                             Builder.getInt32(Call.arg_size()),
                             createStringMask(Builder, Call.getArgOperand(0)),
                             Builder.getFalse()}));
}

static void lowerPrints(Function &Kernel) {
  SmallVector<CallInst *> Calls = findCalls(Kernel, {"printf"});
  if (Calls.empty())
    return;
  IRBuilder<> Builder(Calls.front());
  unsigned Most =
      *max_element(map_range(Calls, std::mem_fn(&CallInst::arg_size)));
  Value *Values = createLocal(
      Builder, ArrayType::get(Builder.getInt64Ty(), Most), "values");
  for (CallInst *Call : Calls)
    lowerPrintf(*Call, Values,
                Calls.size() <= MostInlinedPrints ? "__hipshot_print"
                                                  : "__hipshot_print_large");
}

/// Makes the calls to Names branch to one block, since the report is large.
static void lowerFailures(Function &Kernel, ArrayRef<StringRef> Names,
                          StringRef Reporter) {
  auto Calls = to_vector_of<WeakVH>(findCalls(Kernel, Names));
  if (Calls.empty())
    return;
  auto *Failed = BasicBlock::Create(Kernel.getContext(), "failed", &Kernel);
  IRBuilder<> Builder(Failed);
  SmallVector<Value *> Details;
  for (Value *Argument : cast<CallInst>(Calls.front())->args())
    Details.push_back(Builder.CreatePHI(Argument->getType(), Calls.size()));
  callSupport(Builder, Reporter, Builder.getVoidTy(), Details);
  Builder.CreateRetVoid();

  for (WeakVH &Handle : Calls) {
    // It may have followed another failure in its block.
    auto *Call = cast_or_null<CallInst>(Handle);
    if (!Call)
      continue;
    BasicBlock *Block = Call->getParent();
    for (auto [Detail, Argument] : zip(Details, Call->args()))
      cast<PHINode>(Detail)->addIncoming(Argument, Block);
    changeToUnreachable(Call);
    Block->getTerminator()->eraseFromParent();
    BranchInst::Create(Failed, Block);
  }
}

static void redirect(Function &Kernel, StringRef Name, StringRef Replacement) {
  for (CallInst *Call : findCalls(Kernel, Name)) {
    IRBuilder<> Builder(Call);
    replace(*Call, callSupport(Builder, Replacement, Call->getType(),
                               SmallVector<Value *>(Call->args())));
  }
}

void lowerServices(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    lowerPrints(*Kernel);
    lowerFailures(*Kernel, {"__hipshot_assert_fail"},
                  "__hipshot_report_assertion");
    lowerFailures(*Kernel, {"llvm.trap", "llvm.debugtrap"},
                  "__hipshot_report_trap");
    lowerFailures(*Kernel, {StackOverflowName}, "__hipshot_report_overflow");
    redirect(*Kernel, "malloc", "__hipshot_malloc");
    redirect(*Kernel, "free", "__hipshot_free");
    // A kernel that always failed now returns, and writes its report.
    Kernel->removeFnAttr(Attribute::NoReturn);
    Kernel->removeFnAttr(Attribute::Memory);
  }
}

} // namespace hipshot::spirv

#undef DEBUG_TYPE
