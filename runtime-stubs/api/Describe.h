// Checks the arguments of copies, fills and launches, and turns them into the
// core's commands, for streams and graph nodes alike.
#pragma once

#include "abi/KernelDescriptor.h"
#include "api/Entry.h"

#include <memory>

namespace hipshot {

/// Checks the pointers and pitches of Work against the direction.
Status checkCopy(Device &On, const Copy &Work, hipMemcpyKind Kind);
Status checkPitch(size_t Width, size_t Pitch);
Status describeCopy(Device &On, const hipMemcpy3DParms *Parameters,
                    Copy &Result);
Status describeCopyToSymbol(Device &On, const void *Symbol, const void *From,
                            size_t Bytes, size_t Offset, hipMemcpyKind Kind,
                            Copy &Result);
Status describeCopyFromSymbol(Device &On, void *To, const void *Symbol,
                              size_t Bytes, size_t Offset, hipMemcpyKind Kind,
                              Copy &Result);

Status checkFill(Device &On, const Fill &Work);

Status describeValues(Device &On, const hipStreamBatchMemOpParams *Given,
                      unsigned Count, unsigned Flags,
                      std::vector<ValueOperation> &Result);

/// Runs Work as hipMemcpy does, or as hipMemcpyAsync does.
enum class Completion { Blocking, Asynchronous };
Status runCopy(Stream &On, const Copy &Work, Completion Mode);

/// Whether the program may hold device memory that the runtime does not know.
inline bool mayHoldForeignMemory(Device &On) {
  return On.traits().NativeHandles || On.backend().hasOtherClients();
}

inline LaunchShape toShape(dim3 Grid, dim3 Block, size_t SharedBytes) {
  return {{Grid.x, Grid.y, Grid.z}, {Block.x, Block.y, Block.z}, SharedBytes};
}

/// Keeps a large block off the stack, which may be a fibre's small one.
class ArgumentBlock {
public:
  char *reserve(size_t Size) {
    if (Size <= sizeof Small) [[likely]]
      return Small;
    Large = std::make_unique_for_overwrite<char[]>(Size);
    return Large.get();
  }

private:
  alignas(BlockAlignment) char Small[SmallBlockSize];
  std::unique_ptr<char[]> Large;
};

/// Handle is a `&kernel` or a hipFunction_t. The arguments come from one
/// pointer each in Arguments, or else from the buffer that Extra describes.
/// Result points into Storage.
Status describeLaunch(Device &On, const void *Handle, const LaunchShape &Shape,
                      void **Arguments, void **Extra, ArgumentBlock &Storage,
                      Launch &Result);

} // namespace hipshot
