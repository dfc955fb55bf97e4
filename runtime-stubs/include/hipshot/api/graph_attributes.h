// What goes with a graph besides its work: the attributes of kernel nodes, the
// program's own objects, and the count of graphs' memory.
#pragma once

#include <hipshot/api/graph.h>

typedef enum hipAccessProperty {
  hipAccessPropertyNormal,
  hipAccessPropertyStreaming,
  hipAccessPropertyPersisting
} hipAccessProperty;

typedef struct hipAccessPolicyWindow {
  void *base_ptr;
  hipAccessProperty hitProp;
  float hitRatio;
  hipAccessProperty missProp;
  size_t num_bytes;
} hipAccessPolicyWindow;

typedef enum hipLaunchAttributeID {
  hipLaunchAttributeAccessPolicyWindow = 1,
  hipLaunchAttributeCooperative = 2,
  hipLaunchAttributePriority = 8
} hipLaunchAttributeID;

typedef union hipLaunchAttributeValue {
  hipAccessPolicyWindow accessPolicyWindow;
  int cooperative, priority;
} hipLaunchAttributeValue;

#define hipKernelNodeAttrID hipLaunchAttributeID
#define hipKernelNodeAttrValue hipLaunchAttributeValue
#define hipKernelNodeAttributeAccessPolicyWindow                               \
  hipLaunchAttributeAccessPolicyWindow
#define hipKernelNodeAttributeCooperative hipLaunchAttributeCooperative
#define hipKernelNodeAttributePriority hipLaunchAttributePriority

HIPSHOT_API(hipGraphKernelNodeSetAttribute, hipGraphNode_t node,
            hipLaunchAttributeID attribute,
            const hipLaunchAttributeValue *value);
HIPSHOT_API(hipGraphKernelNodeGetAttribute, hipGraphNode_t node,
            hipLaunchAttributeID attribute, hipLaunchAttributeValue *value);
HIPSHOT_API(hipGraphKernelNodeCopyAttributes, hipGraphNode_t src,
            hipGraphNode_t dst);

typedef struct hipUserObject *hipUserObject_t;

typedef enum hipUserObjectFlags {
  hipUserObjectNoDestructorSync = 1
} hipUserObjectFlags;

typedef enum hipUserObjectRetainFlags {
  hipGraphUserObjectMove = 1
} hipUserObjectRetainFlags;

/// Calls destroy(ptr) once no reference is left. It must make no HIP call.
HIPSHOT_API(hipUserObjectCreate, hipUserObject_t *object, void *ptr,
            hipHostFn_t destroy, unsigned count, unsigned flags);
HIPSHOT_API(hipUserObjectRetain, hipUserObject_t object,
            unsigned count HIPSHOT_DEFAULT(1));
HIPSHOT_API(hipUserObjectRelease, hipUserObject_t object,
            unsigned count HIPSHOT_DEFAULT(1));
HIPSHOT_API(hipGraphRetainUserObject, hipGraph_t graph, hipUserObject_t object,
            unsigned count HIPSHOT_DEFAULT(1),
            unsigned flags HIPSHOT_DEFAULT(0));
HIPSHOT_API(hipGraphReleaseUserObject, hipGraph_t graph, hipUserObject_t object,
            unsigned count HIPSHOT_DEFAULT(1));

/// Each is a uint64_t.
typedef enum hipGraphMemAttributeType {
  hipGraphMemAttrUsedMemCurrent,
  hipGraphMemAttrUsedMemHigh,
  hipGraphMemAttrReservedMemCurrent,
  hipGraphMemAttrReservedMemHigh
} hipGraphMemAttributeType;

HIPSHOT_API(hipDeviceGetGraphMemAttribute, int device,
            hipGraphMemAttributeType attribute, void *value);
HIPSHOT_API(hipDeviceSetGraphMemAttribute, int device,
            hipGraphMemAttributeType attribute, void *value);
HIPSHOT_API(hipDeviceGraphMemTrim, int device);
