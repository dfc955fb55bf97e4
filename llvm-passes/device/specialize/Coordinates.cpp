#include "device/specialize/Coordinates.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

namespace {

struct Primitive {
  /// The axis is a letter that follows the name, or else the argument.
  StringLiteral Name;
  bool InGrid, IsIndex;
};

constexpr Primitive Primitives[] = {
    {"llvm.nvvm.read.ptx.sreg.tid.", false, true},
    {"llvm.nvvm.read.ptx.sreg.ntid.", false, false},
    {"llvm.nvvm.read.ptx.sreg.ctaid.", true, true},
    {"llvm.nvvm.read.ptx.sreg.nctaid.", true, false},
    {"llvm.amdgcn.workitem.id.", false, true},
    {"llvm.amdgcn.workgroup.id.", true, true},
    {"_Z12get_local_idj", false, true},
    {"_Z14get_local_sizej", false, false},
    {"_Z12get_group_idj", true, true},
    {"_Z14get_num_groupsj", true, false}};

} // namespace

static std::optional<Coordinate> readByCall(const CallInst &Call) {
  for (const auto &[Name, InGrid, IsIndex] : Primitives) {
    StringRef Rest = Call.getCalledOperand()->getName();
    if (!Rest.consume_front(Name))
      continue;
    size_t Axis = Rest.size() == 1 ? StringRef("xyz").find(Rest) : SIZE_MAX;
    if (Rest.empty() && Call.arg_size() == 1)
      if (auto *Given = dyn_cast<ConstantInt>(Call.getArgOperand(0)))
        Axis = Given->getLimitedValue();
    if (Axis < 3)
      return Coordinate{InGrid, IsIndex, unsigned(Axis)};
  }
  return std::nullopt;
}

/// From version 5 of AMD's code objects, the hidden arguments begin with the
/// grid's size in three words and the block's in three halves.
static std::optional<Coordinate> readFromHiddenArguments(const LoadInst &Load) {
  const DataLayout &DL = Load.getDataLayout();
  APInt Offset(DL.getIndexTypeSizeInBits(Load.getPointerOperandType()), 0);
  const auto *Base = dyn_cast<IntrinsicInst>(
      Load.getPointerOperand()->stripAndAccumulateConstantOffsets(
          DL, Offset, /*AllowNonInbounds=*/true));
  if (!Base || Base->getIntrinsicID() != Intrinsic::amdgcn_implicitarg_ptr)
    return std::nullopt;
  const auto *Version = mdconst::extract_or_null<ConstantInt>(
      Load.getModule()->getModuleFlag("amdhsa_code_object_version"));
  if (!Version || Version->getZExtValue() < 500)
    return std::nullopt;
  for (unsigned Axis : seq(3U)) {
    if (Load.getType()->isIntegerTy(32) && Offset == 4 * Axis)
      return Coordinate{/*InGrid=*/true, /*IsIndex=*/false, Axis};
    if (Load.getType()->isIntegerTy(16) && Offset == 12 + 2 * Axis)
      return Coordinate{/*InGrid=*/false, /*IsIndex=*/false, Axis};
  }
  return std::nullopt;
}

std::optional<Coordinate> hipshot::coordinateOf(const Instruction &I) {
  if (!I.getType()->isIntegerTy())
    return std::nullopt;
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return readByCall(*Call);
  const auto *Load = dyn_cast<LoadInst>(&I);
  return Load ? readFromHiddenArguments(*Load) : std::nullopt;
}

void hipshot::requireBlock(Function &Kernel, Extents Block) {
  // AMD's back end otherwise keeps registers free for 1,024 threads. ptxas
  // assumes no size to begin with.
  uint64_t Threads = uint64_t{Block[0]} * Block[1] * Block[2];
  if (Threads != 0 && Kernel.getParent()->getTargetTriple().isAMDGCN())
    Kernel.addFnAttr("amdgpu-flat-work-group-size",
                     "1," + std::to_string(Threads));
}
