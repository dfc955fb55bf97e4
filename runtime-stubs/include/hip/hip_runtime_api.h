// The HIP host API, for any C or C++ compiler. Constants and structures have
// the ABI of HIP 6 and later. docs/reference.md lists what each target
// supports.
#pragma once

#include <hip/hip_version.h>
#include <hipshot/api/context.h>
#include <hipshot/api/cooperative_launch.h>
#include <hipshot/api/copy.h>
#include <hipshot/api/device.h>
#include <hipshot/api/driver_copy.h>
#include <hipshot/api/driver_texture.h>
#include <hipshot/api/error.h>
#include <hipshot/api/event.h>
#include <hipshot/api/graph_attributes.h>
#include <hipshot/api/graph_capture.h>
#include <hipshot/api/graph_nodes.h>
#include <hipshot/api/ipc.h>
#include <hipshot/api/launch.h>
#include <hipshot/api/memory.h>
#include <hipshot/api/memory_pool.h>
#include <hipshot/api/mipmap.h>
#include <hipshot/api/module.h>
#include <hipshot/api/occupancy.h>
#include <hipshot/api/pointer.h>
#include <hipshot/api/stream.h>
#include <hipshot/api/stream_value.h>
#include <hipshot/api/symbol.h>
#include <hipshot/api/virtual_memory.h>
#include <hipshot/missing/functions.h>

#if !defined(__HIPCC_RTC__)
#include <string.h>
#endif
