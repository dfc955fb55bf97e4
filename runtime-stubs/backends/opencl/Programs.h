// Has the driver build a module's kernels, such that one which it cannot build
// leaves the others running.
#pragma once

#include "backends/opencl/Api.h"
#include "backends/opencl/SpirvCode.h"

namespace hipshot::opencl {

/// The entry points of one kernel, which are built together.
struct KernelEntries {
  /// As the source spells it.
  std::string Title;
  std::vector<std::string> Names;
};

/// One call at a time.
class Programs {
public:
  Programs(cl_context Context, cl_device_id Id, std::vector<uint32_t> Module);

  /// The program that holds the kernel, built on first use.
  Status find(const KernelEntries &Kernel, cl_program &Result);

  /// Without source lines.
  const SpirvCode Code;

private:
  /// The driver's own words for a failure go to Log.
  ProgramRef build(std::vector<uint32_t> Words, std::string &Log,
                   bool HasLines = false) const;
  Status buildTogether();
  Status buildAlone(const KernelEntries &Kernel, cl_program &Result);
  Status checkCache() const;

  const cl_context Context;
  const cl_device_id Id;
  /// The entry points that need what the device lacks.
  SpirvCode::Names WithDoubles;
  bool BuildsApart;
  /// The whole module, if it has source lines that the driver can use.
  std::vector<uint32_t> WithLines;
  ProgramRef Together;
  /// By first entry point. A failure is kept, since a build takes long.
  std::unordered_map<std::string, std::pair<ProgramRef, Status>> Alone;
};

} // namespace hipshot::opencl
