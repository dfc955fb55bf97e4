// The types of the missing graph functions. See functions.h.
#pragma once

typedef struct hipUserObject *hipUserObject_t;
enum hipUserObjectFlags { hipUserObjectNoDestructorSync = 1 };
enum hipUserObjectRetainFlags { hipGraphUserObjectMove = 1 };

enum hipGraphMemAttributeType {
  hipGraphMemAttrUsedMemCurrent,
  hipGraphMemAttrUsedMemHigh,
  hipGraphMemAttrReservedMemCurrent,
  hipGraphMemAttrReservedMemHigh
};

// Only its name.
struct hipBatchMemOpNodeParams;
