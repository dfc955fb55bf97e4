// An extension in capitals means what it means in small letters.
// RUN: rm -rf %t && mkdir %t && cp %s %t/A.HIP && cp %s %t/B.CU && cp %s %t/C.CPP
// RUN: hipshot -E --offload-host-only %t/A.HIP %t/B.CU %t/C.CPP | FileCheck %s
// CHECK-COUNT-3: int compiledAsHip;
#ifdef __HIPCC__
int compiledAsHip;
#endif
