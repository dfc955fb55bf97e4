// Checks go in once everything is inlined and variables are in registers. Even
// those few passes drop an access that they can see is wrong, or make one that
// the source does not. This pass stops them, and notes what they would forget.
#include "device/Target.h"
#include "device/spirv/abi/check/Declarations.h"
#include "device/spirv/abi/check/Members.h"
#include "device/spirv/abi/check/Passes.h"
#include "device/spirv/abi/check/Vectors.h"
#include "device/spirv/abi/synchronization/Points.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace hipshot::spirv {

/// Each operand holds a unit's kinds, and then its system folders.
static constexpr StringLiteral RequestName = "hipshot.check";

static bool holdsType(Type *Ty, Type::TypeID Kind) {
  return Ty->getTypeID() == Kind || any_of(Ty->subtypes(), [&](Type *Part) {
           return holdsType(Part, Kind);
         });
}

/// An array, or a class that holds one. Pointers beside it would lose their
/// roots if it stayed in memory.
static bool isArray(Type *Ty) {
  while (Ty->isStructTy() && Ty->getStructNumElements() == 1)
    Ty = Ty->getStructElementType(0);
  if (Ty->isArrayTy())
    return Ty->getArrayNumElements() > 1;
  // An array of bytes may be no more than padding.
  return Ty->isStructTy() && !holdsType(Ty, Type::PointerTyID) &&
         any_of(Ty->subtypes(), [](Type *Member) {
           return Member->isArrayTy() && Member->getArrayNumElements() > 1 &&
                  !Member->getArrayElementType()->isIntegerTy(8);
         });
}

/// Keeps the array in memory, and so a constant index that is out of bounds.
static void pin(AllocaInst &Array) {
  IRBuilder<> Builder(Array.getParent(),
                      Array.getParent()->getFirstNonPHIOrDbgOrAlloca());
  Constant *None = Constant::getNullValue(Builder.getPtrTy());
  Builder.CreateIntrinsic(Intrinsic::var_annotation,
                          {Array.getType(), None->getType()},
                          {&Array, None, None, Builder.getInt32(0), None});
}

static void prepare(Function &F) {
  LLVMContext &Context = F.getContext();
  F.addFnAttr(Attribute::NullPointerIsValid);
  // LLVM then hoists no load out of the branch that guards it.
  F.addFnAttr(Attribute::SanitizeThread);
  for (Argument &Parameter : F.args())
    if (Parameter.hasNoAliasAttr() &&
        !Parameter.hasPointeeInMemoryValueAttr()) {
      Parameter.removeAttr(Attribute::NoAlias);
      Parameter.addAttr(Attribute::get(Context, RestrictAttribute));
    }

  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Variable = dyn_cast<AllocaInst>(&I)) {
      if (Variable->isStaticAlloca() && isArray(Variable->getAllocatedType()))
        pin(*Variable);
    } else if (auto *Step = dyn_cast<GetElementPtrInst>(&I)) {
      markMemberIndex(*Step);
    } else if (auto *Copy = dyn_cast<MemTransferInst>(&I)) {
      if (moveAsVector(*Copy))
        continue;
      // The one mark that passes from a copy to the loads that it is split in.
      I.setMetadata(LLVMContext::MD_access_group,
                    MDNode::getDistinct(Context, {}));
    } else if (classifyPoint(I) == Point::WarpBarrier) {
      cast<CallInst>(I).addFnAttr(Attribute::get(Context, WrittenAttribute));
    }
}

void prepareChecks(Module &M, const CheckRequest &Request) {
  LLVMContext &Context = M.getContext();
  SmallVector<Metadata *> Fields = {ConstantAsMetadata::get(
      ConstantInt::get(Type::getInt32Ty(Context), Request.Kinds))};
  for (const std::string &Folder : Request.SystemFolders)
    Fields.push_back(MDString::get(Context, Folder));
  M.getOrInsertNamedMetadata(RequestName)
      ->addOperand(MDNode::get(Context, Fields));
  keepDeclarations(M);
  for (Function &F : M)
    if (!F.isDeclaration())
      prepare(F);
}

CheckRequest readCheckRequest(const Module &M) {
  CheckRequest Request;
  const NamedMDNode *Units = M.getNamedMetadata(RequestName);
  if (!Units)
    return Request;
  for (const MDNode *Unit : Units->operands()) {
    Request.Kinds |=
        mdconst::extract<ConstantInt>(Unit->getOperand(0))->getZExtValue();
    for (const MDOperand &Field : drop_begin(Unit->operands()))
      if (StringRef Folder = cast<MDString>(Field)->getString();
          !is_contained(Request.SystemFolders, Folder))
        Request.SystemFolders.push_back(Folder.str());
  }
  return Request;
}

} // namespace hipshot::spirv
