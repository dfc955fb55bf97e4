// Sharing a stream with a library that uses the vendor's driver directly.
#pragma once

#include <hipshot/api/types.h>

/// Gives the CUstream, cl_command_queue or AMD hipStream_t behind a stream.
/// From then on, launches on the stream reach the driver one by one.
HIPSHOT_STREAM_API(hipshotStreamGetNative, hipStream_t stream, void **native);
