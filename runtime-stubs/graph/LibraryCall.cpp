#include "graph/LibraryCall.h"

#include "device/Device.h"

namespace hipshot {

LibraryCall::LibraryCall(Device &On, Recording Work)
    : On(&On), Generation(On.generation()) {
  auto Delete = [&On, Born = Generation](Recording *Doomed) {
    // After a reset, the driver's objects must not be touched.
    if (On.generation() != Born)
      std::ignore = Doomed->Graph.release();
    delete Doomed;
  };
  Recorded.reset(new Recording(std::move(Work)), Delete);
}

Status LibraryCall::check() const {
  if (On->generation() == Generation)
    return {};
  return {Error::InvalidValue,
          "a graph holds a call of " + Recorded->Name +
              " from before the device was reset; capture it again"};
}

} // namespace hipshot
