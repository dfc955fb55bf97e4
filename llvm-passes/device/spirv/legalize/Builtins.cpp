#include "device/spirv/legalize/Builtins.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace hipshot;

namespace {

constexpr StringLiteral MathNames =
    "acos acosh acospi asin asinh asinpi atan atan2 atan2pi atanh atanpi cbrt "
    "ceil copysign cos cosh cospi erf erfc exp exp10 exp2 expm1 fabs fdim "
    "floor fma fmax fmin fmod fract frexp hypot ilogb ldexp lgamma lgamma_r "
    "log log10 log1p log2 logb mad maxmag minmag modf nan nextafter pow pown "
    "powr remainder remquo rint rootn round rsqrt sin sincos sinh sinpi sqrt "
    "tan tanh tanpi tgamma trunc";

constexpr StringLiteral OtherNames =
    "abs abs_diff add_sat clamp clz ctz get_enqueued_local_size "
    "get_global_id get_global_linear_id get_global_offset get_global_size "
    "get_group_id get_local_id get_local_linear_id get_local_size "
    "get_max_sub_group_size get_num_groups get_num_sub_groups get_sub_group_id "
    "get_sub_group_local_id get_sub_group_size get_work_dim hadd isfinite "
    "isinf isnan isnormal mad24 mad_hi mad_sat max mem_fence min mul24 mul_hi "
    "popcount rhadd rotate signbit sub_sat";

/// Empty unless the name is mangled and in no namespace.
StringRef plainName(const Function &F) {
  StringRef Name = F.getName();
  size_t Length = 0;
  if (!Name.consume_front("_Z") || Name.consumeInteger(10, Length))
    return {};
  return Name.take_front(Length);
}

bool startsWithAny(StringRef Name, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Name.starts_with(Prefix); });
}

bool isListed(StringRef Names, StringRef Name) {
  return is_contained(split(Names, ' '), Name);
}

char mangle(Type *T, spirv::Signedness Integers) {
  bool Signed = Integers == spirv::Signedness::Signed;
  if (T->isFloatingPointTy())
    return T->isFloatTy() ? 'f' : 'd';
  if (T->isIntegerTy(64))
    return Signed ? 'l' : 'm';
  return Signed ? 'i' : 'j';
}

} // namespace

CallInst *spirv::callBuiltin(IRBuilder<> &B, StringRef Name, Type *Result,
                             ArrayRef<Value *> Arguments, Signedness Integers) {
  std::string Mangled = ("_Z" + Twine(Name.size()) + Name).str();
  SmallVector<Type *> Parameters;
  for (Value *Argument : Arguments) {
    Type *T = Parameters.emplace_back(Argument->getType());
    if (T->isPointerTy()) {
      Mangled += "PU3AS" + std::to_string(T->getPointerAddressSpace());
      T = Result->isVoidTy() ? Arguments.back()->getType() : Result;
    }
    Mangled += mangle(T, Integers);
  }
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      Mangled, FunctionType::get(Result, Parameters, /*isVarArg=*/false));
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  Call->setDoesNotThrow();
  return Call;
}

Value *spirv::callPureBuiltin(IRBuilder<> &B, StringRef Name,
                              ArrayRef<Value *> Arguments,
                              Signedness Integers) {
  CallInst *Call =
      callBuiltin(B, Name, Arguments.front()->getType(), Arguments, Integers);
  Call->setDoesNotAccessMemory();
  Call->addFnAttr(Attribute::WillReturn);
  return Call;
}

bool spirv::isMathBuiltin(StringRef Name) { return isListed(MathNames, Name); }

bool spirv::isSolitaryBuiltin(const Function &F) {
  StringRef Name = plainName(F);
  return isMathBuiltin(Name) || isListed(OtherNames, Name) ||
         F.getName().starts_with(OwnMathPrefix) ||
         startsWithAny(Name,
                       {"convert_", "native_", "vload_half", "vstore_half"});
}

bool spirv::isBuiltin(const Function &F) {
  StringRef Name = plainName(F);
  return isSolitaryBuiltin(F) || Name == "barrier" ||
         startsWithAny(Name, {"__spirv_", "sub_group_", "work_group_"});
}
