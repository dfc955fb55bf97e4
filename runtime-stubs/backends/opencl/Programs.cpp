#include "backends/opencl/Programs.h"

#include "backends/opencl/GenericPointers.h"
#include "backends/opencl/Lines.h"
#include "backends/opencl/Scopes.h"
#include "backends/opencl/pocl/Anchors.h"
#include "backends/opencl/pocl/Cache.h"

#include <algorithm>

namespace hipshot::opencl {

/// These take long to start a build, and little for each further kernel.
static bool prefersWholeModules(cl_device_id Id) {
  return isCpu(Id) && !isRusticl(Id);
}

/// A driver from before OpenCL 3.0 cannot be asked, and has them all.
template <class T>
static bool has(cl_device_id Id, cl_device_info Name, T Feature) {
  T Features = Feature;
  api(Id).clGetDeviceInfo(Id, Name, sizeof Features, &Features, nullptr);
  return Features & Feature;
}

static std::vector<uint32_t> fitTo(cl_device_id Id,
                                   std::vector<uint32_t> Words) {
  if (isPocl(Id))
    Words = pocl::anchorPrivateVariables(Words);
  if (!has<cl_device_atomic_capabilities>(Id,
                                          CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES,
                                          CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES))
    Words = narrowSystemScope(Words);
  if (!has<cl_bool>(Id, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, CL_TRUE))
    Words = removeGenericPointers(Words);
  return Words;
}

static std::string buildOptions(cl_device_id Id) {
  // Intel's driver has no atomics on generic pointers in the default language.
  std::string Options = "-cl-std=CL3.0";
  if (property<cl_device_fp_config>(Id, CL_DEVICE_SINGLE_FP_CONFIG) &
      CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT)
    Options += " -cl-fp32-correctly-rounded-divide-sqrt";
  // Always, since such an allocation may come after the build.
  if (isIntelGpu(Id))
    Options += " -cl-intel-greater-than-4GB-buffer-required";
  return Options;
}

static std::string readBuildLog(cl_program Program, cl_device_id Id) {
  std::string Log = queryText([&](size_t Size, void *Buffer, size_t *Needed) {
    api(Id).clGetProgramBuildInfo(Program, Id, CL_PROGRAM_BUILD_LOG, Size,
                                  Buffer, Needed);
  });
  // The cause comes last, after any remarks.
  constexpr size_t MostCharacters = 300;
  Log.resize(Log.find_last_not_of(" \n") + 1);
  Log.erase(0, Log.size() - std::min(Log.size(), MostCharacters));
  std::ranges::replace(Log, '\n', ' ');
  return Log;
}

Programs::Programs(cl_context Context, cl_device_id Id,
                   std::vector<uint32_t> Module)
    : Code(removeLines(Module)), Context(Context), Id(Id),
      BuildsApart(!prefersWholeModules(Id)) {
  if (!property<cl_device_fp_config>(Id, CL_DEVICE_DOUBLE_FP_CONFIG))
    WithDoubles = Code.entryPointsWithDoubles();
  // Only a CPU's kernels can be debugged with the rest of the program.
  if (!BuildsApart && WithDoubles.empty() &&
      Module.size() != Code.whole().size())
    WithLines = std::move(Module);
}

ProgramRef Programs::build(std::vector<uint32_t> Words, std::string &Log,
                           bool HasLines) const {
  const std::string Options = buildOptions(Id) + (HasLines ? " -g" : "");
  Words = fitTo(Id, std::move(Words));
  cl_int Result = CL_SUCCESS;
  ProgramRef Created(api(Id).clCreateProgramWithIL(
      Context, Words.data(), std::span(Words).size_bytes(), &Result));
  if (Created)
    Result = api(Id).clBuildProgram(Created.get(), 1, &Id, Options.c_str(),
                                    nullptr, nullptr);
  if (Result == CL_SUCCESS)
    return Created;
  Log = Created ? readBuildLog(Created.get(), Id) : "";
  Log += (Log.empty() ? "error " : ", error ") + std::to_string(Result);
  return {};
}

Status Programs::checkCache() const {
  if (auto Problem = isPocl(Id) ? pocl::findCacheProblem() : std::nullopt)
    return {Error::InvalidImage, *Problem};
  return {};
}

Status Programs::buildTogether() {
  SpirvCode::Names Runnable = Code.entryPoints();
  for (const std::string &Name : WithDoubles)
    Runnable.erase(Name);
  std::string Log;
  if (!WithLines.empty())
    Together = build(std::exchange(WithLines, {}), Log, /*HasLines=*/true);
  if (!Together)
    Together =
        build(WithDoubles.empty() ? Code.whole() : Code.select(Runnable), Log);
  if (!Together)
    HIPSHOT_TRY(checkCache());
  BuildsApart = !Together;
  return {};
}

Status Programs::buildAlone(const KernelEntries &Kernel, cl_program &Result) {
  auto &[Program, Failure] = Alone[Kernel.Names.front()];
  if (!Program && Failure.ok()) {
    std::string Log;
    Program =
        build(Code.select({Kernel.Names.begin(), Kernel.Names.end()}), Log);
    if (!Program) {
      HIPSHOT_TRY(checkCache());
      Failure = {Error::InvalidImage,
                 driverName(Id) + " could not build the kernel " +
                     Kernel.Title + " (" + Log +
                     "); check the driver's installation, or choose another "
                     "with HIPSHOT_OPENCL_DRIVER"};
    }
  }
  Result = Program.get();
  return Failure;
}

Status Programs::find(const KernelEntries &Kernel, cl_program &Result) {
  if (std::ranges::any_of(Kernel.Names, [&](const std::string &Name) {
        return WithDoubles.contains(Name);
      }))
    return {Error::NotSupported,
            Kernel.Title + " uses double, which " +
                textProperty(Id, CL_DEVICE_NAME) +
                " lacks; use float, and write constants as 0.5f"};
  if (!BuildsApart && !Together)
    HIPSHOT_TRY(buildTogether());
  if (BuildsApart)
    return buildAlone(Kernel, Result);
  Result = Together.get();
  return {};
}

} // namespace hipshot::opencl
