#include "api/Entry.h"
#include "profile/TimedRegion.h"

#include <hipshot/profiler.h>

using namespace hipshot;

hipError_t hipshotRegionStart(hipshotRegion_t *Result, const char *Name,
                              hipStream_t Handle) {
  return withStreamHandle(Handle, [&](Stream &On) {
    HIPSHOT_TRY(require(Result && Name));
    std::unique_ptr<TimedRegion> Started;
    HIPSHOT_TRY(TimedRegion::start(On, Name, Started));
    return store(Result, Started.release()->handle());
  });
}

hipError_t hipshotRegionStop(hipshotRegion_t Handle) {
  return with<TimedRegion>(Handle,
                           [](TimedRegion &Region) { return Region.stop(); });
}

hipError_t hipshotRegionElapsedTime(float *Result, hipshotRegion_t Handle) {
  return with<TimedRegion>(Handle, [&](TimedRegion &Region) {
    HIPSHOT_TRY(require(Result));
    return Region.milliseconds(*Result);
  });
}

hipError_t hipshotRegionDestroy(hipshotRegion_t Handle) {
  return with<TimedRegion>(Handle, [](TimedRegion &Doomed) {
    delete &Doomed;
    return Status();
  });
}
