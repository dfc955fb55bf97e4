// Every image in the process, and the host addresses that stand for their
// kernels and variables. Thread-safe. Registering starts no driver.
#pragma once

#include "code/Image.h"

namespace hipshot {

class Registry {
public:
  static Registry &get();

  /// With relocatable device code, several translation units add one bundle.
  Image &addLinked(std::string_view Bundle);
  Image &addModule(std::unique_ptr<Image> Module);
  /// Undoes one addition.
  void remove(Image &Doomed);

  // An inline kernel or variable is added by every image that defines it. The
  // earliest of those that remain serves it.
  void addKernel(Image &Home, const void *Handle, KernelDescriptor &Descriptor);
  void addVariable(Image &Home, const void *Shadow, std::string Name);
  Status findVariable(Device &On, const void *Shadow, VariableLocation &Result);

  /// The linked images that suit a device, or any device if On is null.
  size_t countImages(std::string_view Architecture, BackendDevice *On);
  /// Once a device has started, loads a small program's kernels ahead of their
  /// first launches. A failure waits for a launch.
  void preload(Device &On);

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

/// Shadow is the host's address for a __device__, __constant__ or __managed__
/// variable.
Status findVariable(Device &On, const void *Shadow, VariableLocation &Result);

} // namespace hipshot
