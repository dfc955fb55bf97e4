// Commands in the form that the driver takes, for streams and graphs alike.
#pragma once

#include "backends/cuda/Module.h"
#include "backends/cuda/Samplers.h"

namespace hipshot::cuda {

/// Hands over the argument block as it is, with no pointer per argument.
class PackedKernel {
public:
  explicit PackedKernel(const Dispatch &Work)
      : Size(Work.ArgumentBytes),
        Extra{key(CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT), Work.Arguments,
              key(CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT), &Size},
        Node{entryOf(Work).handle(),
             Work.Shape.Grid,
             Work.Shape.Block,
             static_cast<unsigned>(
                 entryOf(Work).withAppended(Work.Shape.SharedBytes)),
             nullptr,
             Size != 0 ? Extra : nullptr} {}
  PackedKernel(const PackedKernel &) = delete;

  const KernelNode *get() const { return &Node; }

private:
  static const Function &entryOf(const Dispatch &Work) {
    return *static_cast<Function *>(Work.Entry);
  }
  static const void *key(uintptr_t Value) {
    return reinterpret_cast<void *>(Value);
  }

  size_t Size;
  /// Keys and values, ended by a null key.
  const void *Extra[5];
  KernelNode Node;
};

inline CopyNode toNode(const Copy &Work) {
  auto Side = [&](const void *Address, size_t Pitch, size_t SlicePitch) {
    if (Work.Height == 1)
      Pitch = Work.Depth == 1 ? Work.Width : SlicePitch;
    CopyNode::Side Made{.Address = Address,
                        .Pitch = Pitch,
                        .Height = Work.Depth == 1 || Pitch == 0
                                      ? Work.Height
                                      : SlicePitch / Pitch};
    resolveArray(Made);
    return Made;
  };
  return {Side(Work.From, Work.FromPitch, Work.FromSlicePitch),
          Side(Work.To, Work.ToPitch, Work.ToSlicePitch), Work.Width,
          Work.Height, Work.Depth};
}

inline FillNode toNode(const Fill &Work) {
  uint32_t Mask = ~0U >> (32 - 8 * Work.ElementSize);
  return {Work.To,
          Work.Height == 1 ? Work.Width : Work.Pitch,
          Work.Value & Mask,
          Work.ElementSize,
          Work.Width / Work.ElementSize,
          Work.Height};
}

inline HostNode toNode(const HostCall &Work) {
  return {Work.Function, Work.Data};
}

} // namespace hipshot::cuda
