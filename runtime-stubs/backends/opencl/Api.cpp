#include "backends/opencl/Api.h"

namespace hipshot::opencl {

Status describeFailure(cl_int Code, const char *Action) {
  std::string Cause = std::string("OpenCL could not ") + Action + " (error " +
                      std::to_string(Code) + "); ";
  switch (Code) {
  case CL_OUT_OF_HOST_MEMORY:
  case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    return {Error::OutOfMemory, Cause + "use less memory"};
  case CL_OUT_OF_RESOURCES:
  case CL_INVALID_WORK_GROUP_SIZE:
    return {Error::LaunchOutOfResources,
            Cause + "use smaller blocks or less shared memory"};
  default:
    return {Error::Unknown,
            Cause + "run hipshot-info to check the driver, or choose another "
                    "with HIPSHOT_OPENCL_DRIVER"};
  }
}

std::string textProperty(cl_device_id Device, cl_device_info Name) {
  return queryText([&](size_t Size, void *Buffer, size_t *Needed) {
    api(Device).clGetDeviceInfo(Device, Name, Size, Buffer, Needed);
  });
}

std::string textProperty(cl_platform_id Platform, cl_platform_info Name) {
  return queryText([&](size_t Size, void *Buffer, size_t *Needed) {
    api(Platform).clGetPlatformInfo(Platform, Name, Size, Buffer, Needed);
  });
}

std::string platformName(cl_device_id Device) {
  return textProperty(property<cl_platform_id>(Device, CL_DEVICE_PLATFORM),
                      CL_PLATFORM_NAME);
}

std::string driverName(cl_device_id Device) {
  return platformName(Device) + " " + textProperty(Device, CL_DRIVER_VERSION);
}

bool isPocl(cl_device_id Device) {
  return platformName(Device) == "Portable Computing Language";
}

bool isRusticl(cl_device_id Device) {
  return platformName(Device) == "rusticl";
}

bool isCpu(cl_device_id Device) {
  return property<cl_device_type>(Device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU;
}

bool isIntelGpu(cl_device_id Device) {
  // Mesa drives these GPUs too, and does not take Intel's options.
  return !isCpu(Device) &&
         property<cl_uint>(Device, CL_DEVICE_VENDOR_ID) == 0x8086 &&
         !isRusticl(Device);
}

cl_int executionStatus(const EventRef &Command) {
  cl_int Stage = CL_COMPLETE;
  if (Command)
    api(Command.get())
        .clGetEventInfo(Command.get(), CL_EVENT_COMMAND_EXECUTION_STATUS,
                        sizeof Stage, &Stage, nullptr);
  return Stage;
}

cl_int waitFor(const EventRef &Command) {
  if (cl_event Event = Command.get())
    api(Event).clWaitForEvents(1, &Event);
  return executionStatus(Command);
}

} // namespace hipshot::opencl
