#include "backends/cuda/Properties.h"

#include "backends/cuda/Driver.h"

namespace hipshot::cuda {

static void readAttributes(int Device, DeviceInfo &Info) {
  auto Read = [&](auto &Field, int Attribute) {
    int Value = 0;
    cuDeviceGetAttribute(&Value, Attribute, Device);
    Field = Value;
  };
  Read(Info.MaxBlockThreads, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
  Read(Info.MaxBlock.X, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X);
  Read(Info.MaxBlock.Y, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y);
  Read(Info.MaxBlock.Z, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z);
  Read(Info.MaxGrid.X, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X);
  Read(Info.MaxGrid.Y, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y);
  Read(Info.MaxGrid.Z, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z);
  Read(Info.BlockSharedBytes, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK);
  Read(Info.ConstantBytes, CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY);
  Read(Info.WarpSize, CU_DEVICE_ATTRIBUTE_WARP_SIZE);
  Read(Info.BlockRegisters, CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK);
  Read(Info.ClockKHz, CU_DEVICE_ATTRIBUTE_CLOCK_RATE);
  Read(Info.TextureAlignment, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT);
  Read(Info.Multiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  Read(Info.KernelTimeout, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT);
  Read(Info.Integrated, CU_DEVICE_ATTRIBUTE_INTEGRATED);
  Read(Info.ComputeMode, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE);
  Read(Info.ConcurrentKernels, CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS);
  Read(Info.Ecc, CU_DEVICE_ATTRIBUTE_ECC_ENABLED);
  Read(Info.PciBus, CU_DEVICE_ATTRIBUTE_PCI_BUS_ID);
  Read(Info.PciDevice, CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID);
  Read(Info.MemoryClockKHz, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE);
  Read(Info.MemoryBusBits, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH);
  Read(Info.CacheBytes, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE);
  Read(Info.MaxMultiprocessorThreads,
       CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR);
  Read(Info.CopyEngines, CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT);
  Read(Info.PciDomain, CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID);
  Read(Info.Major, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
  Read(Info.Minor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
  Read(Info.MultiprocessorSharedBytes,
       CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR);
  Read(Info.MultiprocessorRegisters,
       CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR);
  Read(Info.HostNativeAtomics,
       CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED);
  Read(Info.PageableMemoryAccess, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS);
  Read(Info.ConcurrentManagedAccess,
       CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS);
  Read(Info.CooperativeLaunch, CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH);
  Read(Info.VirtualMemory,
       CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED);
  Read(Info.StreamValues, CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS);
  Read(Info.SharesWithProcesses, CU_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED);
  Read(Info.MaxBlockSharedBytes,
       CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN);
  Read(Info.MaxMultiprocessorBlocks,
       CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR);
}

Status describeDevice(int Device, DeviceInfo &Info) {
  char Name[256] = {};
  int Version = 0;
  HIPSHOT_TRY(check(cuDeviceGetName(Name, sizeof Name - 1, Device)));
  HIPSHOT_TRY(check(cuDeviceGetUuid(Info.Uuid.data(), Device)));
  HIPSHOT_TRY(check(cuDeviceTotalMem(&Info.GlobalBytes, Device)));
  HIPSHOT_TRY(check(cuDriverGetVersion(&Version)));
  readAttributes(Device, Info);
  Info.Name = Name;
  Info.Architecture = "sm_" + std::to_string(Info.Major * 10 + Info.Minor);
  Info.Driver = "CUDA " + std::to_string(Version / 1000) + "." +
                std::to_string(Version % 1000 / 10);
  // The global timer counts nanoseconds.
  Info.WallClockKHz = 1'000'000;
  // Only a context tells the range, and making one for every device is costly.
  // The driver clamps a priority that a device lacks.
  Info.GreatestPriority = -5;
  return {};
}

} // namespace hipshot::cuda
