// Lists the devices and drivers that each backend finds, and why one finds
// none.
#include "backends/Backends.h"
#include "process/BackendChoice.h"

#include <hip/hip_version.h>

#include <iostream>

using namespace hipshot;

static constexpr std::string_view Usage =
    R"(usage: hipshot-info [--architectures]
Lists the devices and drivers that each backend finds, and why one finds none.
Exits with 1 if there is no device at all.
  --architectures  print only each device's value for --offload-arch
)";

static void printDevice(size_t Index, const DeviceInfo &Info) {
  std::cout << "  " << Index << ": " << Info.Name << '\n'
            << "     target:  --offload-arch=" << Info.Architecture << '\n'
            << "     driver:  " << Info.Driver << '\n'
            << "     compute: " << Info.Multiprocessors
            << " multiprocessors, warps of " << Info.WarpSize
            << ", blocks of up to " << Info.MaxBlockThreads << " threads\n"
            << "     memory:  " << (Info.GlobalBytes >> 20) << " MiB, "
            << (Info.MaxBlockSharedBytes >> 10) << " KiB shared per block\n";
}

static void printBackend(std::string_view Name, const Status &Opened,
                         const BackendDevices &Devices) {
  if (!Opened.ok()) {
    std::cout << Name << ": no device: " << Opened.message() << '\n';
    return;
  }
  std::cout << Name << ": " << Devices.size()
            << (Devices.size() == 1 ? " device\n" : " devices\n");
  for (size_t Index = 0; Index < Devices.size(); ++Index)
    printDevice(Index, Devices[Index]->Info);
}

int main(int Count, char **Arguments) {
  std::string_view Option = Count > 1 ? Arguments[1] : "";
  bool Brief = Option == "--architectures";
  if (Count > 2 || (Count == 2 && !Brief)) {
    bool Asked = Option == "--help";
    (Asked ? std::cout : std::cerr) << Usage;
    return Asked ? 0 : 2;
  }

  if (!Brief)
    std::cout << "Hipshot " HIPSHOT_VERSION ", HIP " << HIP_VERSION_MAJOR << '.'
              << HIP_VERSION_MINOR << '\n';
  // Devices are never destroyed.
  auto &All = *new std::vector<BackendDevices>;
  bool AnyDevice = false;
  for (const Backend &Each : backends()) {
    BackendDevices &Devices = All.emplace_back();
    Status Opened = openBackend(Each, Devices);
    AnyDevice |= Opened.ok();
    if (!Brief)
      printBackend(Each.Name, Opened, Devices);
    else if (Opened.ok())
      for (const auto &Device : Devices)
        std::cout << Device->Info.Architecture << '\n';
  }
  return AnyDevice ? 0 : 1;
}
