// Every image in the process, and the host addresses that stand for their
// kernels and variables. Thread-safe. Registering starts no driver.
#pragma once

#include "core/Image.h"

namespace hipshot {

class Registry {
public:
  static Registry &get();

  /// With relocatable device code, several translation units add one bundle.
  Image &addLinked(std::string_view Bundle);
  Image &addModule(std::unique_ptr<Image> Module);
  bool contains(const Image *Candidate);
  /// Undoes one addition.
  void remove(Image &Doomed);

  // An inline kernel or variable is added by every image that defines it. The
  // earliest of those that remain serves it.
  void addKernel(Image &Home, const void *Handle, KernelDescriptor &Descriptor);
  void addVariable(Image &Home, const void *Shadow, std::string Name);
  Status findVariable(Device &On, const void *Shadow, VariableLocation &Result);

  /// The linked images that suit a device, or any device if On is null.
  size_t countImages(std::string_view Architecture, BackendDevice *On);
  /// Loads every linked kernel, if there are few. A failure waits for a launch.
  void preload(Device &On);
  void unloadFrom(Device &On);

private:
  struct Record {
    std::unique_ptr<Image> Owned;
    const void *Bundle = nullptr;
    unsigned Additions = 1;
    std::vector<const void *> Handles, Shadows;
  };

  void removeKernels(const Image &Home, const void *Handle);

  std::mutex Mutex;
  std::map<const Image *, Record> Images;
  std::map<const void *, Image *> ImagesByBundle;
  std::multimap<const void *, Kernel *> Kernels;
  std::multimap<const void *, std::pair<Image *, std::string>> Variables;
};

} // namespace hipshot
