// How tables.hip hands arguments to its kernels: bare, or with -DIN_STRUCTS as
// the members of one struct, or with -DIN_LAMBDAS as a lambda's captures.
#pragma once

#include <hip/hip_runtime.h>

#if defined(IN_STRUCTS)

template <class... Types> struct Members {
  template <auto Body, class... Done> __device__ void call(Done... Values) {
    Body(Values...);
  }
};

template <class Type, class... Types> struct Members<Type, Types...> {
  Members(Type First, Types... Rest) : First(First), Rest(Rest...) {}

  template <auto Body, class... Done> __device__ void call(Done... Values) {
    Rest.template call<Body>(Values..., First);
  }

  Type First;
  Members<Types...> Rest;
};

template <auto Body, class Struct> __global__ void unpack(Struct Arguments) {
  Arguments.template call<Body>();
}

template <auto Body, class... Types>
void launchPacked(dim3 Grid, dim3 Block, Types... Values) {
  unpack<Body><<<Grid, Block>>>(Members<Types...>(Values...));
}

#elif defined(IN_LAMBDAS)

template <class Lambda> __global__ void invoke(Lambda Run) { Run(); }

template <auto Body, class... Types>
void launchPacked(dim3 Grid, dim3 Block, Types... Values) {
  invoke<<<Grid, Block>>>([=] __device__ { Body(Values...); });
}

#endif

#if defined(IN_STRUCTS) || defined(IN_LAMBDAS)
#define TABLE_KERNEL __device__
#define TABLE_LAUNCH(Kernel, ...) launchPacked<Kernel>(__VA_ARGS__)
#else
#define TABLE_KERNEL __global__
#define TABLE_LAUNCH(Kernel, Grid, Block, ...)                                 \
  Kernel<<<Grid, Block>>>(__VA_ARGS__)
#endif
