// Streams and events.
#pragma once

#include "backends/cuda/Driver.h"
#include "contract/Backend.h"

namespace hipshot::cuda {

Status createStream(Context &Owner, StreamKind Kind, int Priority,
                    std::unique_ptr<BackendStream> &Created);
Status createEvent(Context &Owner, EventOptions Options,
                   std::unique_ptr<BackendEvent> &Created);
Status importEvent(Context &Owner, const SharedHandle &Shared,
                   std::unique_ptr<BackendEvent> &Opened);

} // namespace hipshot::cuda
