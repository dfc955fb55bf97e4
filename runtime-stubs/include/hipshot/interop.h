// Sharing a stream with a library that uses the vendor's driver directly.
#pragma once

#include <hipshot/api/types.h>

/// Gives the CUstream, cl_command_queue or AMD hipStream_t behind a stream.
/// From then on, launches on the stream reach the driver one by one.
HIPSHOT_STREAM_API(hipshotStreamGetNative, hipStream_t stream, void **native);

/// Gives a driver's stream on which to queue work until hipshotStreamEndNative.
/// That work is one command of `stream`, which goes on gathering launches. If
/// `stream` is being captured the work becomes a node; only NVIDIA's can.
HIPSHOT_STREAM_API(hipshotStreamBeginNative, hipStream_t stream, void **native);
/// The node, if there is one, gets the name.
HIPSHOT_STREAM_API(hipshotStreamEndNative, hipStream_t stream, void *native,
                   const char *name);

/// Promises that the libraries whose file names begin with `prefix` are given
/// work only between the two calls above. Loading them afterwards then leaves
/// the null stream gathering, unless other code in the process names them.
HIPSHOT_API(hipshotTrustLibrary, const char *prefix);
