// Device code: an offload bundle or one bare image, loaded on each device when
// first needed there. Thread-safe.
#pragma once

#include "abi/Bundle.h"
#include "code/Kernel.h"
#include "code/LoadedImage.h"

#include <deque>
#include <map>
#include <mutex>

namespace hipshot {

class Image final : public DeviceResource {
public:
  /// Code that is linked into the program.
  explicit Image(std::string_view Linked);
  /// A module that the program loaded itself.
  explicit Image(std::string Module);
  /// Waits for the devices that it is loaded on.
  ~Image();

  /// The image that best suits a device, or any device if On is null.
  const BundleEntry *choose(std::string_view Architecture,
                            BackendDevice *On) const;
  Status load(Device &On);
  void release(Device &On) override;

  Kernel &addKernel(KernelDescriptor &Descriptor, const void *Handle);
  void addManagedVariable(std::string Name, void *Storage);

  /// The result, as a handle, is also known to findKernel.
  Status findKernel(Device &On, const std::string &Name, Kernel *&Result);
  Status loadKernel(Device &On, const std::string &Name, LoadedKernel *&Result);
  Status findVariable(Device &On, const std::string &Name,
                      VariableLocation &Result);

private:
  void parse(std::string_view Bytes);
  /// Locks the image, for work that may load it on a device.
  std::unique_lock<std::mutex> lockFor(Device &On);
  Status loadLocked(Device &On, LoadedImage *&Result);
  Status tryLoad(Device &On, LoadedImage &Target) const;

  std::string OwnBytes;
  std::vector<BundleEntry> Entries;
  Status Parsed;

  std::mutex Mutex;
  /// A failure is kept too, since a build that fails may take seconds.
  std::map<Device *, std::pair<std::unique_ptr<LoadedImage>, Status>> Loaded;
  std::deque<Kernel> Kernels;
  std::map<std::string, Kernel *> KernelsByName;
  std::map<std::string, void *> ManagedVariables;
};

} // namespace hipshot
