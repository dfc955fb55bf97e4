// An image on one device. Its Image calls it under a lock.
#pragma once

#include "code/LoadedKernel.h"
#include "memory/Allocations.h"

#include <deque>
#include <unordered_map>

namespace hipshot {

struct VariableLocation {
  void *Address = nullptr;
  size_t Size = 0;
};

class LoadedImage {
public:
  explicit LoadedImage(Device &Owner) : Owner(Owner) {}
  /// The device must be idle.
  ~LoadedImage();

  /// Only an image from another compiler may lack facts.
  Status load(std::string_view Code, bool RequireFacts);
  /// Points the device's pointer variable Name at a __managed__ variable.
  Status bindManaged(const std::string &Name, void *Storage);
  /// Gives storage to a module's __managed__ variables, which no host code has.
  Status allocateManaged();

  Status findKernel(const std::string &Name, LoadedKernel *&Result);
  Status findVariable(const std::string &Name, VariableLocation &Result);

private:
  Status addVariable(const std::string &Name, size_t Size);
  Status copyNow(const Copy &Work);

  Device &Owner;
  bool HasFacts = false;
  ImageFacts Facts;
  std::deque<KernelFacts> AssumedFacts;
  std::unique_ptr<BackendModule> Module;
  std::unordered_map<std::string_view, const KernelFacts *> FactsByName;
  std::unordered_map<std::string, VariableLocation> Variables;
  std::unordered_map<std::string, Allocation> OwnManaged;
  std::unordered_map<std::string, std::unique_ptr<LoadedKernel>> Kernels;
};

} // namespace hipshot
