#include "header.c"

#define CONSTANT(Name, Value)                                                  \
  _Static_assert((long long)(Name) == (Value), #Name);
#define SIZE(Type, Bytes) _Static_assert(sizeof(Type) == (Bytes), #Type);
#define FIELD(Type, Name, Offset, Bytes)                                       \
  _Static_assert(offsetof(Type, Name) == (Offset) &&                           \
                     sizeof(((Type *)0)->Name) == (Bytes),                     \
                 #Type "." #Name);
#include "amd-abi.def"
