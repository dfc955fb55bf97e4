// Sharing device memory and events with other processes.
#pragma once

#include <hipshot/api/types.h>

#define hipIpcMemLazyEnablePeerAccess 0x01
#define HIP_IPC_HANDLE_SIZE 64

typedef struct hipIpcMemHandle_st {
  char reserved[HIP_IPC_HANDLE_SIZE];
} hipIpcMemHandle_t;

typedef struct hipIpcEventHandle_st {
  char reserved[HIP_IPC_HANDLE_SIZE];
} hipIpcEventHandle_t;

HIPSHOT_API(hipIpcGetMemHandle, hipIpcMemHandle_t *handle, void *ptr);
HIPSHOT_API(hipIpcOpenMemHandle, void **ptr, hipIpcMemHandle_t handle,
            unsigned flags);
HIPSHOT_API(hipIpcCloseMemHandle, void *ptr);
/// The event was made with hipEventInterprocess.
HIPSHOT_API(hipIpcGetEventHandle, hipIpcEventHandle_t *handle,
            hipEvent_t event);
HIPSHOT_API(hipIpcOpenEventHandle, hipEvent_t *event,
            hipIpcEventHandle_t handle);
