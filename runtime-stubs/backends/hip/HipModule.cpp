#include "backends/hip/HipModule.h"

#include <algorithm>

namespace hipshot::amd {

namespace {

class HipModule final : public BackendModule {
public:
  HipModule(int Ordinal, hipModule_t Handle, std::string_view Image)
      : Ordinal(Ordinal), Handle(Handle), Image(Image) {}

  ~HipModule() override {
    DeviceScope Scope(Ordinal);
    Amd.ModuleUnload(Handle).print();
  }

  Status findFunction(const std::string &Name, const KernelFacts &,
                      std::unique_ptr<BackendFunction> &Result) override {
    DeviceScope Scope(Ordinal);
    hipFunction_t Function = nullptr;
    HIPSHOT_TRY(Amd.ModuleGetFunction(&Function, Handle, Name.c_str()));
    Result = std::make_unique<HipFunction>(Ordinal, Function, Image, Name);
    return {};
  }

  Status findVariable(const std::string &Name, void *&Address,
                      size_t &Size) override {
    DeviceScope Scope(Ordinal);
    return Amd.ModuleGetGlobal(&Address, &Size, Handle, Name.c_str());
  }

private:
  int Ordinal;
  hipModule_t Handle;
  std::string_view Image;
};

/// Removes and returns the text before the next colon.
std::string_view takeField(std::string_view &Target) {
  std::string_view Field = Target.substr(0, Target.find(':'));
  Target.remove_prefix(std::min(Field.size() + 1, Target.size()));
  return Field;
}

/// A string as MessagePack stores it.
std::string packText(const std::string &Text) {
  const size_t Size = Text.size();
  if (Size < 32)
    return char(0xa0 | Size) + Text;
  return (Size < 256 ? std::string{'\xd9', char(Size)}
                     : std::string{'\xda', char(Size >> 8), char(Size)}) +
         Text;
}

/// The metadata is MessagePack with sorted keys, so a kernel's ".args" are the
/// last before its ".symbol", and after that of the kernel before it.
std::string_view findArguments(std::string_view Image,
                               const std::string &Name) {
  const std::string Symbol = packText(".symbol");
  const size_t End = Image.find(Symbol + packText(Name + ".kd"));
  const size_t Begin = Image.rfind(packText(".args"), End);
  if (End == Image.npos || Begin == Image.npos ||
      Image.find(Symbol, Begin) != End)
    return {};
  return Image.substr(Begin, End - Begin);
}

/// Each ".offset" is a number below 65,536.
std::vector<uint32_t> readOffsets(std::string_view List) {
  std::vector<uint32_t> Offsets;
  const std::string Key = packText(".offset");
  for (size_t At = List.find(Key);
       At != List.npos && At + Key.size() + 2 < List.size();
       At = List.find(Key, At)) {
    At += Key.size();
    const uint8_t Tag = List[At], First = List[At + 1], Second = List[At + 2];
    Offsets.push_back(Tag < 0x80    ? Tag
                      : Tag == 0xcc ? First
                                    : First << 8 | Second);
  }
  return Offsets;
}

} // namespace

const HipFunction::Metadata &HipFunction::metadataOf(const Dispatch &Work) {
  auto &Self = *static_cast<HipFunction *>(Work.Entry);
  std::call_once(Self.HasRead, [&] {
    std::string_view List = findArguments(Self.Image, Self.Name);
    Self.Listed = {readOffsets(List),
                   List.find(packText("hidden_heap_v1")) != List.npos};
  });
  return Self.Listed;
}

Status HipFunction::listArguments(const Dispatch &Work,
                                  std::vector<void *> &Result) {
  if (Work.ArgumentBytes == 0)
    return {};
  const std::vector<uint32_t> &Offsets = metadataOf(Work).Offsets;
  if (Offsets.empty())
    return {Error::InvalidImage,
            "a code object does not list a kernel's arguments; rebuild it"};
  auto *Block = static_cast<char *>(const_cast<void *>(Work.Arguments));
  // The hidden arguments lie beyond the block.
  for (uint32_t Offset : Offsets)
    if (Offset <= Work.ArgumentBytes)
      Result.push_back(Block + Offset);
  return {};
}

Status HipFunction::describe(FunctionInfo &Result) {
  DeviceScope Scope(Ordinal);
  auto Read = [&](hipFunction_attribute Which, auto &Field) {
    int Value = 0;
    Status Outcome = Amd.FuncGetAttribute(&Value, Which, Handle);
    // HIP 6 reports one less than the constant size, and so -1 for none.
    Field = std::max(Value, 0);
    return Outcome;
  };
  HIPSHOT_TRY(
      Read(HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, Result.MaxBlockThreads));
  HIPSHOT_TRY(Read(HIP_FUNC_ATTRIBUTE_NUM_REGS, Result.Registers));
  HIPSHOT_TRY(
      Read(HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, Result.StaticSharedBytes));
  HIPSHOT_TRY(Read(HIP_FUNC_ATTRIBUTE_CONST_SIZE_BYTES, Result.ConstantBytes));
  HIPSHOT_TRY(Read(HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES, Result.LocalBytes));
  return Read(HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
              Result.MaxDynamicSharedBytes);
}

// A kernel may use all of the LDS without asking.
Status HipFunction::allowDynamicShared(size_t Bytes) {
  FunctionInfo Info;
  HIPSHOT_TRY(describe(Info));
  return Bytes <= Info.MaxDynamicSharedBytes ? Error::None
                                             : Error::InvalidValue;
}

Status HipFunction::occupancy(int BlockThreads, size_t SharedBytes,
                              int &Blocks) {
  DeviceScope Scope(Ordinal);
  return Amd.ModuleOccupancyMaxActiveBlocksPerMultiprocessor(
      &Blocks, Handle, BlockThreads, SharedBytes);
}

Status loadCodeObject(int Ordinal, std::string_view Image,
                      std::unique_ptr<BackendModule> &Result) {
  DeviceScope Scope(Ordinal);
  hipModule_t Handle = nullptr;
  HIPSHOT_TRY(Amd.ModuleLoadData(&Handle, Image.data()));
  Result = std::make_unique<HipModule>(Ordinal, Handle, Image);
  return {};
}

int rankTarget(std::string_view Image, std::string_view Device) {
  if (takeField(Image) != takeField(Device))
    return 0;
  // A feature that the image leaves out may be on or off.
  int Rank = 1;
  for (; !Image.empty(); ++Rank)
    if (Device.find(takeField(Image)) == std::string_view::npos)
      return 0;
  return Rank;
}

} // namespace hipshot::amd
