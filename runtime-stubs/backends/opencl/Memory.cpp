#include "backends/opencl/Memory.h"

namespace hipshot::opencl {

bool sharesHostMemory(cl_device_id Device) {
  return property<cl_device_svm_capabilities>(Device,
                                              CL_DEVICE_SVM_CAPABILITIES) &
         CL_DEVICE_SVM_FINE_GRAIN_SYSTEM;
}

MemoryModel chooseMemoryModel(cl_device_id Device) {
  const std::string Extensions = textProperty(Device, CL_DEVICE_EXTENSIONS);
  auto Has = [&](const char *Name) {
    return Extensions.find(Name) != std::string::npos;
  };
  const bool HasUnified = Has("cl_intel_unified_shared_memory");
  // PoCL's own allocations make every command slower as they grow in number.
  if (isCpu(Device) && sharesHostMemory(Device) &&
      (isPocl(Device) || !HasUnified))
    return MemoryModel::Host;
  if (HasUnified)
    return MemoryModel::Unified;
  return Has("cl_ext_buffer_device_address") ? MemoryModel::Buffers
                                             : MemoryModel::None;
}

std::unique_ptr<Memory> createMemory(cl_context Context, cl_device_id Device) {
  switch (chooseMemoryModel(Device)) {
  case MemoryModel::Host:
    return createHostMemory(Device);
  case MemoryModel::Unified:
    return createUnifiedMemory(Context, Device);
  default:
    return createBufferMemory(Context, Device);
  }
}

cl_event *renew(cl_event *Done) {
  EventRef Dropped(std::exchange(*Done, nullptr));
  return Done;
}

cl_int skipRow(cl_command_queue Queue, cl_event *Done) {
  return api(Queue).clEnqueueMarkerWithWaitList(Queue, 0, nullptr, renew(Done));
}

} // namespace hipshot::opencl
