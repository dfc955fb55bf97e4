#include "backends/opencl/GenericPointers.h"

#include "abi/SpirvWords.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>
#include <utility>

namespace hipshot::opencl {

using namespace words;

namespace {

class GenericRemover {
public:
  explicit GenericRemover(std::span<const uint32_t> Module);
  std::vector<uint32_t> run();

private:
  using Words = std::vector<uint32_t>;
  using Instruction = std::span<const uint32_t>;

  struct Pointer {
    uint32_t Type = 0, Space = CrossWorkgroupSpace, Pointee = 0;
  };
  /// Where an access has its pointer, and the values that it may write.
  struct Layout {
    size_t Address = 0, FirstValue = 0, Values = 0;
    bool hasResult() const { return Address == 3; }
  };

  /// No device has addresses with these top 16 bits.
  static uint64_t tagOf(uint32_t Space) { return 0x4000 + Space; }
  static bool isTagged(uint32_t Space) {
    return Space == FunctionSpace || Space == WorkgroupSpace;
  }
  static bool isConversion(Instruction Each);
  static Layout layoutOf(Instruction Each);

  uint32_t declare(Opcode Code, Words Operands);
  uint32_t numberType() { return declare(OpTypeInt, {64, 0}); }
  uint32_t number(uint64_t Value) {
    return declare(OpConstant,
                   {numberType(), uint32_t(Value), uint32_t(Value >> 32)});
  }
  void emit(uint32_t Code, const Words &Operands);
  uint32_t compute(Opcode Code, uint32_t Type, Words Operands);
  uint32_t compare(Opcode Code, uint32_t Left, uint32_t Right) {
    return compute(Code, declare(OpTypeBool, {}), {Left, Right});
  }
  uint32_t nullNumber(uint32_t Type) {
    return compute(OpConvertPtrToU, numberType(),
                   {declare(OpConstantNull, {Type})});
  }
  Pointer lookUp(uint32_t Id) const {
    auto Found = Pointers.find(Id);
    return Found == Pointers.end() ? Pointer() : Found->second;
  }

  void convert(Instruction Each);
  uint32_t accessPrivately(const Words &Access, Layout Parts, uint32_t Type);
  void accessAndReturn(Words Access, Layout Parts, Pointer Through);
  uint32_t accessorFor(Words Access, Layout Parts, Pointer Through);
  void rewrite(Instruction Each);

  Words Header, Globals, Bodies, Accessors;
  Words *Out = &Globals;
  std::vector<Instruction> Instructions;
  /// By the id of a type, and of each value of that type.
  std::unordered_map<uint32_t, Pointer> Pointers;
  std::set<uint32_t> ConvertedSpaces;
  /// Types, constants and accessors, by their words without the id.
  std::map<Words, uint32_t> Declared;
};

bool GenericRemover::isConversion(Instruction Each) {
  const uint32_t Code = opcode(Each[0]);
  return Each.size() == 4 &&
         (Code == OpConvertPtrToU ||
          (Code >= OpConvertUToPtr && Code <= OpGenericCastToPtr));
}

GenericRemover::Layout GenericRemover::layoutOf(Instruction Each) {
  const uint32_t Code = opcode(Each[0]);
  Layout Parts;
  if (Code == OpStore || Code == OpAtomicStore)
    Parts = {1, Code == OpStore ? 2u : 4u, 1};
  else if (Code == OpLoad || Code == OpAtomicLoad)
    Parts = {3, 4, 0};
  else if (Code == OpAtomicCompareExchange)
    Parts = {3, 7, 2};
  else if (Code == OpAtomicExchange ||
           (Code >= OpAtomicIAdd && Code <= OpAtomicXor))
    Parts = {3, 6, 1};
  return Parts.FirstValue + Parts.Values <= Each.size() ? Parts : Layout();
}

GenericRemover::GenericRemover(std::span<const uint32_t> Module)
    : Header(Module.begin(), Module.begin() + HeaderWords) {
  forEachInstruction(Module.subspan(HeaderWords), [&](Instruction Each) {
    Instructions.push_back(Each);
    const uint32_t Code = opcode(Each[0]);
    if (Code == OpTypePointer && Each.size() == 4) {
      Pointers[Each[1]] = {Each[1], Each[2], Each[3]};
    } else if (Code >= OpTypeVoid && Code <= OpTypeFunction &&
               Each.size() > 1) {
      // SPIR-V forbids a second declaration of these.
      Words Key(Each.begin() + 1, Each.end());
      Key[0] = Code;
      Declared[Key] = Each[1];
    } else if (Each.size() > 2 && lookUp(Each[1]).Type == Each[1]) {
      Pointers[Each[2]] = lookUp(Each[1]);
    }
    if (isConversion(Each) && isTagged(lookUp(Each[3]).Space))
      ConvertedSpaces.insert(lookUp(Each[3]).Space);
  });
}

void GenericRemover::emit(uint32_t Code, const Words &Operands) {
  Out->push_back(firstWord(Opcode(Code), Operands.size() + 1));
  Out->insert(Out->end(), Operands.begin(), Operands.end());
}

uint32_t GenericRemover::compute(Opcode Code, uint32_t Type, Words Operands) {
  Operands.insert(Operands.begin(), {Type, Header[BoundWord]++});
  emit(Code, Operands);
  return Operands[1];
}

uint32_t GenericRemover::declare(Opcode Code, Words Operands) {
  Words Key = Operands;
  Key.insert(Key.begin(), Code);
  uint32_t &Id = Declared[Key];
  if (!Id) {
    // A constant's id follows its type.
    Operands.insert(Operands.begin() + (Code > OpTypeFunction),
                    Id = Header[BoundWord]++);
    Words *Before = std::exchange(Out, &Globals);
    emit(Code, Operands);
    Out = Before;
  }
  return Id;
}

/// Goes through the number that a program sees, in which null is 0. A driver's
/// own null may be another, since its first variable may lie at 0.
void GenericRemover::convert(Instruction Each) {
  const Pointer From = lookUp(Each[3]), To = lookUp(Each[1]);
  const uint32_t Number = numberType();
  auto Retag = [&](uint32_t Value, Opcode Code, uint32_t Space,
                   uint32_t OldNull, uint32_t NewNull) {
    return compute(
        OpSelect, Number,
        {compare(OpIEqual, Value, OldNull), NewNull,
         compute(Code, Number, {Value, number(tagOf(Space) << 48)})});
  };
  uint32_t Value =
      From.Type ? compute(OpConvertPtrToU, Number, {Each[3]}) : Each[3];
  if (isTagged(From.Space))
    Value = Retag(Value, OpIAdd, From.Space, nullNumber(From.Type), number(0));
  if (isTagged(To.Space))
    Value = Retag(Value, OpISub, To.Space, number(0), nullNumber(To.Type));
  emit(To.Type ? OpConvertUToPtr : OpCopyObject, {Each[1], Each[2], Value});
}

/// No atomic reaches private memory, and none needs to. Gives the old value.
uint32_t GenericRemover::accessPrivately(const Words &Access, Layout Parts,
                                         uint32_t Type) {
  const uint32_t Code = opcode(Access[0]), Address = Access[Parts.Address];
  const uint32_t Old = compute(OpLoad, Type, {Address});
  if (Parts.Values == 0)
    return Old;
  // In the order of their atomics, from OpAtomicIAdd.
  static constexpr Opcode Operations[] = {
      OpIAdd,         OpISub,       OpSLessThan, OpULessThan, OpSGreaterThan,
      OpUGreaterThan, OpBitwiseAnd, OpBitwiseOr, OpBitwiseXor};
  uint32_t New = Access[Parts.FirstValue];
  auto KeepUnless = [&](uint32_t Condition) {
    return compute(OpSelect, Type, {Condition, New, Old});
  };
  if (Code == OpAtomicCompareExchange)
    New = KeepUnless(compare(OpIEqual, Old, Access[Parts.FirstValue + 1]));
  else if (Code >= OpAtomicSMin && Code <= OpAtomicUMax)
    New = KeepUnless(compare(Operations[Code - OpAtomicIAdd], New, Old));
  else if (Code >= OpAtomicIAdd)
    New = compute(Operations[Code - OpAtomicIAdd], Type, {Old, New});
  emit(OpStore, {Address, New});
  return Old;
}

/// Access has a number in place of its pointer.
void GenericRemover::accessAndReturn(Words Access, Layout Parts,
                                     Pointer Through) {
  uint32_t &Address = Access[Parts.Address];
  if (isTagged(Through.Space))
    Address = compute(OpISub, numberType(),
                      {Address, number(tagOf(Through.Space) << 48)});
  Address = compute(OpConvertUToPtr,
                    declare(OpTypePointer, {Through.Space, Through.Pointee}),
                    {Address});
  uint32_t Result = 0;
  if (Through.Space == FunctionSpace && opcode(Access[0]) >= OpAtomicLoad) {
    Result = accessPrivately(Access, Parts, Through.Pointee);
  } else {
    if (Parts.hasResult())
      Result = Access[2] = Header[BoundWord]++;
    Out->insert(Out->end(), Access.begin(), Access.end());
  }
  if (Parts.hasResult())
    emit(OpReturnValue, {Result});
  else
    emit(OpReturn, {});
}

/// A function of the address and the values, so that the caller's blocks stay
/// whole.
uint32_t GenericRemover::accessorFor(Words Access, Layout Parts,
                                     Pointer Through) {
  const std::span Values(Access.data() + Parts.FirstValue, Parts.Values);
  std::ranges::fill(Values, 0);
  Access[Parts.Address] = Through.Pointee;
  if (Parts.hasResult())
    Access[2] = 0;
  uint32_t &Id = Declared[Access];
  if (Id)
    return Id;

  Out = &Accessors;
  const uint32_t Number = numberType();
  Words Signature = {
      Parts.hasResult() ? Through.Pointee : declare(OpTypeVoid, {}), Number};
  Signature.resize(2 + Parts.Values, Through.Pointee);
  constexpr uint32_t Inline = 1;
  Id = compute(OpFunction, Signature[0],
               {Inline, declare(OpTypeFunction, Signature)});
  const uint32_t Address = Access[Parts.Address] =
      compute(OpFunctionParameter, Number, {});
  for (uint32_t &Value : Values)
    Value = compute(OpFunctionParameter, Through.Pointee, {});
  emit(OpLabel, {Header[BoundWord]++});
  const uint32_t Tag =
      compute(OpShiftRightLogical, Number, {Address, number(48)});
  for (uint32_t Space : ConvertedSpaces) {
    const uint32_t Then = Header[BoundWord]++, Else = Header[BoundWord]++;
    emit(OpBranchConditional,
         {compare(OpIEqual, Tag, number(tagOf(Space))), Then, Else});
    emit(OpLabel, {Then});
    accessAndReturn(Access, Parts, {0, Space, Through.Pointee});
    emit(OpLabel, {Else});
  }
  accessAndReturn(Access, Parts, {0, CrossWorkgroupSpace, Through.Pointee});
  emit(OpFunctionEnd, {});
  Out = &Bodies;
  return Id;
}

void GenericRemover::rewrite(Instruction Each) {
  const uint32_t Code = opcode(Each[0]);
  if (Code == OpCapability && Each.back() == GenericPointerCapability)
    return;
  if (Code == OpTypePointer && Each.size() == 4 && Each[2] == GenericSpace)
    return emit(Code, {Each[1], CrossWorkgroupSpace, Each[3]});
  if (isConversion(Each))
    return convert(Each);

  const Layout Parts = layoutOf(Each);
  const Pointer Through =
      Parts.Address ? lookUp(Each[Parts.Address]) : Pointer();
  if (Through.Space != GenericSpace || ConvertedSpaces.empty())
    return emit(Code, {Each.begin() + 1, Each.end()});
  Words Call = {Parts.hasResult() ? Each[1] : declare(OpTypeVoid, {}),
                Parts.hasResult() ? Each[2] : Header[BoundWord]++,
                accessorFor({Each.begin(), Each.end()}, Parts, Through),
                compute(OpConvertPtrToU, numberType(), {Each[Parts.Address]})};
  std::ranges::copy(Each.subspan(Parts.FirstValue, Parts.Values),
                    std::back_inserter(Call));
  emit(OpFunctionCall, Call);
}

std::vector<uint32_t> GenericRemover::run() {
  for (Instruction Each : Instructions) {
    if (opcode(Each[0]) == OpFunction)
      Out = &Bodies;
    rewrite(Each);
  }
  for (const Words *Part : {&Globals, &Bodies, &Accessors})
    Header.insert(Header.end(), Part->begin(), Part->end());
  return std::move(Header);
}

} // namespace

std::vector<uint32_t> removeGenericPointers(std::span<const uint32_t> Module) {
  return Module.size() < HeaderWords ? std::vector<uint32_t>()
                                     : GenericRemover(Module).run();
}

} // namespace hipshot::opencl
