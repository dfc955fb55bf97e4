// The modules, options and parameters that the device does not take.
#include "Fake.h"

#include "abi/SpirvWords.h"

#include <set>
#include <span>
#include <string>

using namespace fake;
using namespace hipshot::words;

static const char *findLack(std::span<const uint32_t> Module) {
  std::set<uint32_t> Zeros;
  for (size_t I = HeaderWords; I < Module.size(); I += wordCount(Module[I])) {
    const uint32_t Code = opcode(Module[I]), *Word = &Module[I];
    auto Needs = [&](Capability Kind) {
      return Code == OpCapability && Word[1] == Kind;
    };
    if (Needs(Float64Capability) && !Chosen.HasDoubles)
      return "a module with doubles";
    if (Needs(Int64AtomicsCapability) && !Chosen.HasLongAtomics)
      return "a module with 64-bit atomics";
    if (Chosen.HasUnifiedMemory)
      continue;
    if (Needs(GenericPointerCapability) ||
        (Code == OpTypePointer && Word[2] == GenericSpace))
      return "a module with generic pointers";
    if (Code == OpConstantNull || (Code == OpConstant && Word[3] == 0))
      Zeros.insert(Word[2]);
    if ((Code == OpMemoryBarrier && Zeros.contains(Word[1])) ||
        (Code > OpAtomicStore && Code <= OpAtomicXor &&
         Zeros.contains(Word[4])))
      return "a module with the scope of all devices";
  }
  return nullptr;
}

static cl_program createProgram(cl_context Context, const void *Module,
                                size_t Bytes, cl_int *Code) {
  const char *Lack =
      findLack({static_cast<const uint32_t *>(Module), Bytes / 4});
  if (!Lack)
    return Base.clCreateProgramWithIL(Context, Module, Bytes, Code);
  *Code = refuse(CL_INVALID_VALUE, Lack);
  return nullptr;
}

/// Without the option, Intel's GPUs may use offsets of 32 bits.
static cl_int buildForLargeBuffers(cl_program Program, cl_uint Count,
                                   const cl_device_id *Ids, const char *Given,
                                   void (*Notify)(cl_program, void *),
                                   void *Data) {
  constexpr std::string_view Needed =
      "-cl-intel-greater-than-4GB-buffer-required";
  std::string Options = Given;
  const size_t At = Options.find(Needed);
  if (At == std::string::npos)
    return refuse(CL_INVALID_BUILD_OPTIONS, "a build for small buffers");
  Options.erase(At, Needed.size());
  return Base.clBuildProgram(Program, Count, Ids, Options.c_str(), Notify,
                             Data);
}

static cl_int setArgument(cl_kernel Kernel, cl_uint Index, size_t Bytes,
                          const void *Value) {
  if (Bytes > (Value ? Chosen.MostParameterBytes : MostLocalBytes))
    return refuse(CL_INVALID_ARG_SIZE, "a large parameter");
  return Base.clSetKernelArg(Kernel, Index, Bytes, Value);
}

void fake::limitPrograms(cl_icd_dispatch &Table) {
  Table.clCreateProgramWithIL = createProgram;
  Table.clSetKernelArg = setArgument;
  if (Chosen.Vendor == Intel)
    Table.clBuildProgram = buildForLargeBuffers;
}
