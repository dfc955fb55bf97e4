// Modules, functions and launches of the test double.
#include "Fake.h"

#include "../../doubles/ElfContents.h"
#include "abi/Bundle.h"
#include "contract/Transfer.h"

#include <algorithm>

namespace hipshot::cuda {

/// ptxas describes a kernel in records: a format, a key, and then either a
/// 16-bit value or the size of the bytes that follow.
static void readRecords(std::string_view Records, OpaqueFunction &Function) {
  constexpr uint8_t HasBytes = 4, MaxThreads = 0x05, ParameterBytes = 0x19;
  struct Record {
    uint8_t Format, Key;
    uint16_t Value;
  };
  while (auto Next = readAt<Record>(Records, 0)) {
    Records.remove_prefix(sizeof *Next);
    if (Next->Key == ParameterBytes)
      Function.ParameterBytes = Next->Value;
    if (Next->Key == MaxThreads)
      Function.MaxThreads = readAt<Dim3>(Records, 0)->volume();
    if (Next->Format == HasBytes)
      Records.remove_prefix(Next->Value);
  }
}

static bool isRuntimesOwn(ModuleHandle Module) {
  return findSection(Module->Image, std::string(".text.") + TransferKernelName)
      .has_value();
}

/// Does what the runtime's own kernel would, with that many threads.
static void transfer(const TransferArguments &Work, uint64_t Threads) {
  const size_t Bytes = std::min(Work.Count, Threads) * Work.UnitBytes;
  fake::require((uintptr_t(Work.To) | uintptr_t(Work.From)) % Work.UnitBytes ==
                    0,
                fake::InvalidValue, "a unit is not aligned");
  for (size_t Byte = 0; Byte != Bytes; ++Byte)
    static_cast<char *>(Work.To)[Byte] =
        Work.From ? static_cast<const char *>(Work.From)[Byte]
                  : char(Work.Pattern >> Byte % 4 * 8);
}

void fake::cuModuleLoadData(ModuleHandle *Module, const void *Image) {
  // A cubin's size is only known from its own headers.
  constexpr size_t Largest = 1 << 26;
  std::string_view Bytes =
      trimContainer({static_cast<const char *>(Image), Largest});
  std::optional<ElfFile> File = ElfFile::read(Bytes);
  require(File && File->machine() == EM_CUDA, InvalidImage, "it is no cubin");
  *Module = create<OpaqueModule>();
  (*Module)->Image = Bytes;
  if (!isRuntimesOwn(*Module))
    record("load cubin");
}

void fake::cuModuleUnload(ModuleHandle Module) {
  for (auto &[Name, Function] : Module->Functions)
    Function->Destroyed = true;
  Module->Destroyed = true;
  if (!isRuntimesOwn(Module))
    record("unload cubin");
}

void fake::cuModuleGetFunction(FunctionHandle *Found, ModuleHandle Module,
                               const char *Name) {
  using namespace std::literals;
  std::string_view Cubin = Module->Image;
  auto Records = findSection(Cubin, ".nv.info."s + Name);
  require(Records.has_value(), NotFound, "the cubin has no such kernel");
  FunctionHandle &Function = Module->Functions[Name];
  if (!Function) {
    Function = create<OpaqueFunction>();
    Function->Owner = Module->Owner;
    Function->Name = Name;
    readRecords(Cubin.substr(Records->sh_offset, Records->sh_size), *Function);
    // On sm_90 the section begins with a kibibyte that the system keeps.
    if (auto Shared = findSection(Cubin, ".nv.shared."s + Name))
      Function->StaticSharedBytes = std::max<int>(Shared->sh_size, 1024) - 1024;
    Function->MaxDynamicSharedBytes =
        DefaultSharedBytes - Function->StaticSharedBytes;
  }
  *Found = Function;
}

void fake::cuModuleGetGlobal(void **Ptr, size_t *Bytes, ModuleHandle Module,
                             const char *Name) {
  std::optional<std::string> Initial = initialValue(Module->Image, Name);
  require(Initial.has_value(), NotFound, "the cubin has no such variable");
  std::string &Value =
      Module->Variables.try_emplace(Name, *Initial).first->second;
  *Ptr = Value.data();
  *Bytes = Value.size();
}

void fake::cuFuncGetAttribute(int *Value, int Which, FunctionHandle Function) {
  *Value = std::map<int, int>{
      {CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, Function->MaxThreads},
      {CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, Function->StaticSharedBytes},
      {CU_FUNC_ATTRIBUTE_NUM_REGS, 32},
      {CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
       Function->MaxDynamicSharedBytes},
  }[Which];
}

void fake::cuFuncSetAttribute(FunctionHandle Function, int Which, int Value) {
  require(Which == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
          InvalidValue, "the attribute cannot be set");
  require(Value >= 0 && Value <= MostSharedBytes - Function->StaticSharedBytes,
          InvalidValue, "the device has less shared memory");
  Function->MaxDynamicSharedBytes = Value;
  record("allow %s %d bytes of shared memory", Function->Name.c_str(), Value);
}

void fake::cuOccupancyMaxActiveBlocksPerMultiprocessor(int *Blocks,
                                                       FunctionHandle Function,
                                                       int Threads,
                                                       size_t SharedBytes) {
  require(Threads > 0, InvalidValue, "the block is empty");
  bool Fits = Threads <= Function->MaxThreads &&
              SharedBytes <= size_t(Function->MaxDynamicSharedBytes);
  int Shared = Function->StaticSharedBytes + int(SharedBytes) + 1024;
  *Blocks =
      Fits ? std::min({32, 2048 / Threads, MultiprocessorSharedBytes / Shared})
           : 0;
}

/// The block of arguments among keys and values, which a null key ends.
static std::string_view readBuffer(const void *const *Extra) {
  std::map<uintptr_t, const void *> Values;
  for (; Extra && *Extra; Extra += 2)
    Values[reinterpret_cast<uintptr_t>(Extra[0])] = Extra[1];
  const void *Data = Values[CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT];
  const void *Size = Values[CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT];
  if (!Data || !Size)
    return {};
  return {static_cast<const char *>(Data), *static_cast<const size_t *>(Size)};
}

fake::Launch::Launch(const KernelNode &Kernel) : Kernel(Kernel) {
  const OpaqueFunction &Function = *Kernel.Function;
  std::string_view Buffer = readBuffer(Kernel.Extra);
  require(!Function.Destroyed && Function.Owner == &current(), InvalidHandle,
          "the kernel is not loaded in this context");
  require(!Kernel.Arguments, InvalidValue, "the double reads only one buffer");
  require(Buffer.size() == Function.ParameterBytes, OutOfResources,
          "the kernel takes another size of arguments");
  require(Kernel.Grid.volume() != 0 && Kernel.Block.volume() != 0 &&
              Kernel.Block.volume() <= uint64_t(Function.MaxThreads),
          InvalidValue, "the kernel does not take this grid and block");
  require(Kernel.SharedBytes <= unsigned(Function.MaxDynamicSharedBytes),
          InvalidValue, "the kernel is allowed less shared memory");
  Arguments = Buffer;
}

void fake::Launch::operator()(StreamHandle Stream, size_t Stack,
                              bool Chained) const {
  require(!Kernel.Function->Destroyed, InvalidHandle, "a kernel was unloaded");
  Dim3 Grid = Kernel.Grid, Block = Kernel.Block;
  if (Kernel.Function->Name == TransferKernelName)
    transfer(*readAt<TransferArguments>(Arguments, 0), Grid.X * Block.X);
  std::string Digits;
  for (unsigned char Byte : Arguments)
    Digits += {"0123456789abcdef"[Byte / 16], "0123456789abcdef"[Byte % 16]};
  record("launch %s grid %ux%ux%u block %ux%ux%u shared %u stack %zu %s on "
         "stream %d [%s]",
         Kernel.Function->Name.c_str(), Grid.X, Grid.Y, Grid.Z, Block.X,
         Block.Y, Block.Z, Kernel.SharedBytes, Stack,
         Chained ? "chained" : "alone", numberOf(Stream), Digits.c_str());
}

void fake::cuLaunchKernelEx(const LaunchConfig *Config, FunctionHandle Function,
                            void **Arguments, const void *const *Extra) {
  bool Chained = false;
  for (unsigned I = 0; I != Config->AttributeCount; ++I) {
    const LaunchAttribute &Attribute = Config->Attributes[I];
    if (Attribute.Id == CU_LAUNCH_ATTRIBUTE_COOPERATIVE) {
      record("the next launch is cooperative");
      continue;
    }
    require(Attribute.Id ==
                CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
            InvalidValue, "the double does not know the attribute");
    Chained = Attribute.Value.Words[0] != 0;
  }
  Launch Checked({Function, Config->Grid, Config->Block, Config->SharedBytes,
                  Arguments, Extra});
  Checked(Config->Stream, current().Limits[StackSize], Chained);
}

} // namespace hipshot::cuda
