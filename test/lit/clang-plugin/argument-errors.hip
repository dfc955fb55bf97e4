// Arguments that no block can carry are errors at the parameter.
// RUN: hipshot -fsyntax-only --offload-host-only -Xclang -verify %s

struct AtLimit {
  char Bytes[4088];
};
__global__ void fits(AtLimit, int *) {}

// expected-error@+1 {{the arguments of kernel 'oneOver' take 4097 bytes up to here, past the limit of 4096}}
__global__ void oneOver(AtLimit, int *, char) {}

struct Huge {
  int *Pointers[1L << 32];
};
// expected-error@+1 {{take 34359738368 bytes}}
__global__ void huge(Huge) {}

// expected-error@+1 {{'X' of kernel 'bare' is a long double}}
__global__ void bare(long double X) {}

struct Samples {
  int Count;
  long double Values[2];
};
// expected-error@+1 {{'S.Values[0]' of kernel 'generic<Samples>' is a long double}}
template <class T> __global__ void generic(T S) {}
template __global__ void generic(Samples);
template __global__ void generic(double);

// Only the pointer travels.
__global__ void pointer(long double *) {}
