#include "backends/cuda/Properties.h"

#include "backends/cuda/Driver.h"

namespace hipshot::cuda {

/// The numbers are those of CUdevice_attribute.
static void readAttributes(int Device, DeviceInfo &Info) {
  auto Read = [&](auto &Field, int Attribute) {
    int Value = 0;
    cuDeviceGetAttribute(&Value, Attribute, Device);
    Field = Value;
  };
  Read(Info.MaxBlockThreads, 1);
  Read(Info.MaxBlock.X, 2);
  Read(Info.MaxBlock.Y, 3);
  Read(Info.MaxBlock.Z, 4);
  Read(Info.MaxGrid.X, 5);
  Read(Info.MaxGrid.Y, 6);
  Read(Info.MaxGrid.Z, 7);
  Read(Info.BlockSharedBytes, 8);
  Read(Info.ConstantBytes, 9);
  Read(Info.WarpSize, 10);
  Read(Info.BlockRegisters, 12);
  Read(Info.ClockKHz, 13);
  Read(Info.Multiprocessors, 16);
  Read(Info.KernelTimeout, 17);
  Read(Info.Integrated, 18);
  Read(Info.ComputeMode, 20);
  Read(Info.ConcurrentKernels, 31);
  Read(Info.Ecc, 32);
  Read(Info.PciBus, 33);
  Read(Info.PciDevice, 34);
  Read(Info.MemoryClockKHz, 36);
  Read(Info.MemoryBusBits, 37);
  Read(Info.CacheBytes, 38);
  Read(Info.MaxMultiprocessorThreads, 39);
  Read(Info.CopyEngines, 40);
  Read(Info.PciDomain, 50);
  Read(Info.Major, 75);
  Read(Info.Minor, 76);
  Read(Info.MultiprocessorSharedBytes, 81);
  Read(Info.MultiprocessorRegisters, 82);
  Read(Info.HostNativeAtomics, 86);
  Read(Info.PageableMemoryAccess, 88);
  Read(Info.ConcurrentManagedAccess, 89);
  Read(Info.MaxBlockSharedBytes, 97);
  Read(Info.MaxMultiprocessorBlocks, 106);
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
