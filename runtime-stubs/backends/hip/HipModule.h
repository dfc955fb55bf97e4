// A code object that libamdhip64 has loaded on one device, and its kernels.
#pragma once

#include "backends/hip/Library.h"
#include "contract/Backend.h"

#include <mutex>

namespace hipshot::amd {

class HipFunction final : public BackendFunction {
public:
  HipFunction(int Ordinal, hipFunction_t Handle, std::string_view Image,
              std::string Name)
      : Ordinal(Ordinal), Handle(Handle), Image(Image), Name(std::move(Name)) {}

  Status describe(FunctionInfo &Result) override;
  Status allowDynamicShared(size_t Bytes) override;
  Status occupancy(int BlockThreads, size_t SharedBytes, int &Blocks) override;

  static hipFunction_t of(const Dispatch &Work) {
    return static_cast<HipFunction *>(Work.Entry)->Handle;
  }
  /// A pointer to each argument that the code object lists, padding included,
  /// for the one launch function that takes no buffer.
  static Status listArguments(const Dispatch &Work,
                              std::vector<void *> &Result);
  /// Whether the kernel may call malloc or free.
  static bool usesHeap(const Dispatch &Work) {
    return metadataOf(Work).UsesHeap;
  }

private:
  struct Metadata {
    std::vector<uint32_t> Offsets;
    bool UsesHeap = false;
  };
  static const Metadata &metadataOf(const Dispatch &Work);

  int Ordinal;
  hipFunction_t Handle;
  std::string_view Image;
  std::string Name;
  std::once_flag HasRead;
  Metadata Listed;
};

/// A dispatch's block as libamdhip64 takes it: in exactly this order. The
/// library appends the hidden arguments that the code object lists, among them
/// the buffer behind printf and assert.
struct PackedArguments {
  explicit PackedArguments(const Dispatch &Work)
      : Size(Work.ArgumentBytes),
        List{HIP_LAUNCH_PARAM_BUFFER_POINTER,
             const_cast<void *>(Size ? Work.Arguments : &Size),
             HIP_LAUNCH_PARAM_BUFFER_SIZE, &Size, HIP_LAUNCH_PARAM_END} {}
  PackedArguments(const PackedArguments &) = delete;

  size_t Size;
  void *List[5];
};

Status loadCodeObject(int Ordinal, std::string_view Image,
                      std::unique_ptr<BackendModule> &Result);

/// Both are target ids, such as gfx950:sramecc+:xnack-. Gives 0 if the image
/// cannot run, and more the more features it was built for.
int rankTarget(std::string_view Image, std::string_view Device);

} // namespace hipshot::amd
