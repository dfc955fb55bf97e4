// Stands for hipBLAS or RCCL: it calls libamdhip64 by AMD's own names.
int hipGetDevice(int *);
int hipGetDeviceCount(int *);
int hipGetLastError(void);
int hipStreamCreateWithPriority(void **, unsigned, int);
int hipStreamGetFlags(void *, unsigned *);
int hipMemsetD8Async(void *, unsigned char, unsigned long, void *);
int hipEventRecord(void *, void *);

int vendorDeviceCount(void) {
  int Count = 0;
  hipGetDeviceCount(&Count);
  return Count;
}

int vendorDevice(void) {
  int Device = -1;
  hipGetDevice(&Device);
  return Device;
}

int vendorLastError(void) { return hipGetLastError(); }

void *vendorStream(void) {
  void *Stream = 0;
  hipStreamCreateWithPriority(&Stream, 0, 0);
  return Stream;
}

void vendorWork(void *Memory, void *Stream, void *Done) {
  hipMemsetD8Async(Memory, 9, 1, Stream);
  hipEventRecord(Done, Stream);
}

int vendorFlags(void *Stream) {
  unsigned Flags = 0;
  return hipStreamGetFlags(Stream, &Flags);
}
