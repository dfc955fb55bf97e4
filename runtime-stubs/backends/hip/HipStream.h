// AMD's own streams and events, which programs may hand to other libraries.
#pragma once

#include "backends/hip/Library.h"
#include "contract/Backend.h"

namespace hipshot::amd {

class HipEvent final : public BackendEvent {
public:
  explicit HipEvent(hipEvent_t Handle) : Handle(Handle) {}
  ~HipEvent() override { Amd.EventDestroy(Handle).print(); }

  Status query() override { return Amd.EventQuery(Handle); }
  Status synchronize() override { return Amd.EventSynchronize(Handle); }
  Status millisecondsSince(BackendEvent &Start, float &Result) override {
    return Amd.EventElapsedTime(&Result, of(Start), Handle);
  }
  Status share(SharedHandle &Result) override;
  void *nativeHandle() override { return Handle; }

  static hipEvent_t of(BackendEvent &Event) {
    return static_cast<HipEvent &>(Event).Handle;
  }

private:
  hipEvent_t Handle;
};

class HipStream final : public BackendStream {
public:
  /// The null stream and other libraries' streams are not Owned.
  HipStream(int Ordinal, hipStream_t Handle, bool Owned)
      : Ordinal(Ordinal), Handle(Handle), Owned(Owned) {}
  ~HipStream() override;

  Status dispatch(const Dispatch &Work) override;
  Status copy(const Copy &Work) override;
  Status fill(const Fill &Work) override;
  Status call(const HostCall &Work) override;
  Status apply(const ValueOperation &Work) override;
  Status launchGraph(BackendGraph &Graph) override;
  Status record(BackendEvent &Event) override;
  Status wait(BackendEvent &Event) override;
  Status query() override;
  Status synchronize() override;
  void *nativeHandle() override { return Handle; }

private:
  Status fillRow(void *Row, const Fill &Work);

  int Ordinal;
  hipStream_t Handle;
  bool Owned;
};

inline bool isOneRow(const Copy &Work) {
  return Work.Height == 1 && Work.Depth == 1;
}

hipMemcpy3DParms toBox(const Copy &Work);

} // namespace hipshot::amd
