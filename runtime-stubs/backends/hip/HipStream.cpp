// A null handle means the current device's null stream, so each call is made
// with the stream's device current.
#include "backends/hip/HipStream.h"

#include "backends/hip/HipGraph.h"
#include "backends/hip/HipModule.h"

#include <bit>

namespace hipshot::amd {

/// An xsize of 0 turns off a check that takes every slice to be whole.
static hipPitchedPtr toVolume(const void *Base, size_t Pitch, size_t SlicePitch,
                              const Copy &Work) {
  return {const_cast<void *>(Base), Pitch, 0,
          Work.Depth > 1 ? SlicePitch / Pitch : Work.Height};
}

hipMemcpy3DParms toBox(const Copy &Work) {
  hipMemcpy3DParms Box{};
  Box.srcPtr = toVolume(Work.From, Work.FromPitch, Work.FromSlicePitch, Work);
  Box.dstPtr = toVolume(Work.To, Work.ToPitch, Work.ToSlicePitch, Work);
  Box.extent = {Work.Width, Work.Height, Work.Depth};
  Box.kind = hipMemcpyDefault;
  return Box;
}

Status HipEvent::share(SharedHandle &Result) {
  hipIpcEventHandle_t Shared{};
  HIPSHOT_TRY(Amd.IpcGetEventHandle(&Shared, Handle));
  Result = std::bit_cast<SharedHandle>(Shared);
  return {};
}

HipStream::~HipStream() {
  if (Owned)
    Amd.StreamDestroy(Handle).print();
}

Status HipStream::dispatch(const Dispatch &Work) {
  DeviceScope Scope(Ordinal);
  PackedArguments Packed(Work);
  const auto &[Grid, Block, SharedBytes] = Work.Shape;
  if (Work.Attributes.Cooperative) {
    std::vector<void *> Arguments;
    HIPSHOT_TRY(HipFunction::listArguments(Work, Arguments));
    return Amd.ModuleLaunchCooperativeKernel(
        HipFunction::of(Work), Grid.X, Grid.Y, Grid.Z, Block.X, Block.Y,
        Block.Z, SharedBytes, Handle, Arguments.data());
  }
  return Amd.ModuleLaunchKernel(HipFunction::of(Work), Grid.X, Grid.Y, Grid.Z,
                                Block.X, Block.Y, Block.Z, SharedBytes, Handle,
                                nullptr, Packed.List);
}

Status HipStream::copy(const Copy &Work) {
  DeviceScope Scope(Ordinal);
  if (isOneRow(Work))
    return Amd.MemcpyAsync(Work.To, Work.From, Work.Width, hipMemcpyDefault,
                           Handle);
  hipMemcpy3DParms Box = toBox(Work);
  return Amd.Memcpy3DAsync(&Box, Handle);
}

Status HipStream::fillRow(void *Row, const Fill &Work) {
  size_t Count = Work.Width / Work.ElementSize;
  switch (Work.ElementSize) {
  case 1:
    return Amd.MemsetD8Async(Row, Work.Value, Count, Handle);
  case 2:
    return Amd.MemsetD16Async(Row, Work.Value, Count, Handle);
  default:
    return Amd.MemsetD32Async(Row, Work.Value, Count, Handle);
  }
}

Status HipStream::fill(const Fill &Work) {
  DeviceScope Scope(Ordinal);
  if (Work.Height > 1 && Work.ElementSize == 1)
    return Amd.Memset2DAsync(Work.To, Work.Pitch, Work.Value, Work.Width,
                             Work.Height, Handle);
  for (size_t Row = 0; Row < Work.Height; ++Row)
    HIPSHOT_TRY(fillRow(static_cast<char *>(Work.To) + Row * Work.Pitch, Work));
  return {};
}

Status HipStream::call(const HostCall &Work) {
  DeviceScope Scope(Ordinal);
  return Amd.LaunchHostFunc(Handle, Work.Function, Work.Data);
}

Status HipStream::apply(const ValueOperation &Work) {
  DeviceScope Scope(Ordinal);
  const auto [Does, Word, Size, Value, Mask] = Work;
  if (Does == ValueOperation::Write)
    return Size == 8 ? Amd.StreamWriteValue64(Handle, Word, Value, 0)
                     : Amd.StreamWriteValue32(Handle, Word, Value, 0);
  return Size == 8 ? Amd.StreamWaitValue64(Handle, Word, Value, Does, Mask)
                   : Amd.StreamWaitValue32(Handle, Word, Value, Does, Mask);
}

Status HipStream::launchGraph(BackendGraph &Graph) {
  DeviceScope Scope(Ordinal);
  return Amd.GraphLaunch(HipGraph::of(Graph), Handle);
}

Status HipStream::record(BackendEvent &Event) {
  DeviceScope Scope(Ordinal);
  return Amd.EventRecord(HipEvent::of(Event), Handle);
}

Status HipStream::wait(BackendEvent &Event) {
  DeviceScope Scope(Ordinal);
  return Amd.StreamWaitEvent(Handle, HipEvent::of(Event), 0);
}

Status HipStream::query() {
  DeviceScope Scope(Ordinal);
  return Amd.StreamQuery(Handle);
}

Status HipStream::synchronize() {
  DeviceScope Scope(Ordinal);
  return Amd.StreamSynchronize(Handle);
}

} // namespace hipshot::amd
