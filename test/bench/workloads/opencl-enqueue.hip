// The cost of a launch on PoCL beside a hand-written OpenCL enqueue of the same
// kernel, in alternating samples. The hand-written side has a plain queue, asks
// for no event, and sets the four arguments that a launch passes.
//
// Prints "SIDE_name ns", the median for one launch:
//   host        the launching thread's CPU time, in a burst
//   total       the time of a burst and the wait that ends it
//   round_trip  the time of one launch and a wait
#include <hip/hip_runtime.h>

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <map>
#include <string>
#include <vector>

__global__ void step(unsigned *state, unsigned a, unsigned b, unsigned c) {
  *state = *state * a + b + c;
}

namespace {

const char *source = R"(
kernel void advance(global uint *state, uint a, uint b, uint c) {
  *state = *state * a + b + c;
})";

constexpr unsigned Burst = 128, Samples = 301;

void require(bool holds, const char *what) {
  if (holds)
    return;
  std::printf("FAIL: %s\n", what);
  std::exit(1);
}

struct Hip {
  hipStream_t stream = nullptr;
  unsigned *state = nullptr;

  Hip() {
    require(hipStreamCreate(&stream) == hipSuccess &&
                hipMalloc(&state, sizeof *state) == hipSuccess &&
                hipMemset(state, 0, sizeof *state) == hipSuccess,
            "setting up HIP");
  }
  void launch(unsigned key) { step<<<1, 1, 0, stream>>>(state, 3, key, 1); }
  void wait() {
    require(hipStreamSynchronize(stream) == hipSuccess, "waiting");
  }
  unsigned read() {
    unsigned value = 0;
    (void)hipMemcpy(&value, state, sizeof value, hipMemcpyDeviceToHost);
    return value;
  }
};

cl_device_id findPocl() {
  cl_platform_id platforms[16];
  cl_uint count = 0;
  clGetPlatformIDs(16, platforms, &count);
  cl_device_id device = nullptr;
  for (cl_uint i = 0; i < count; ++i) {
    char name[128] = "";
    clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name,
                      nullptr);
    if (std::strstr(name, "Portable"))
      clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &device, nullptr);
  }
  require(device, "finding PoCL");
  return device;
}

struct OpenCL {
  cl_command_queue queue;
  cl_kernel kernel;
  cl_mem state;

  OpenCL() {
    cl_device_id device = findPocl();
    cl_context context =
        clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
    queue =
        clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
    cl_program program =
        clCreateProgramWithSource(context, 1, &source, nullptr, nullptr);
    require(clBuildProgram(program, 1, &device, "", nullptr, nullptr) ==
                CL_SUCCESS,
            "building the OpenCL kernel");
    kernel = clCreateKernel(program, "advance", nullptr);
    unsigned zero = 0;
    state = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof zero, &zero,
                           nullptr);
  }
  void launch(unsigned key) {
    const unsigned values[] = {3, key, 1};
    const size_t one = 1;
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &state);
    for (unsigned i = 0; i < 3; ++i)
      clSetKernelArg(kernel, i + 1, sizeof values[i], &values[i]);
    clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, 0, nullptr,
                           nullptr);
  }
  void wait() { clFinish(queue); }
  unsigned read() {
    unsigned value = 1;
    clEnqueueReadBuffer(queue, state, CL_TRUE, 0, sizeof value, &value, 0,
                        nullptr, nullptr);
    return value;
  }
};

double now(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * 1e9 + time.tv_nsec;
}

std::map<std::string, std::vector<double>> times;

template <class Side> void sample(const std::string &name, Side &side) {
  double start = now(CLOCK_MONOTONIC), cpu = now(CLOCK_THREAD_CPUTIME_ID);
  for (unsigned key = 0; key < Burst; ++key)
    side.launch(key);
  double host = now(CLOCK_THREAD_CPUTIME_ID) - cpu;
  side.wait();
  double middle = now(CLOCK_MONOTONIC);
  side.launch(0);
  side.wait();
  double end = now(CLOCK_MONOTONIC);
  times[name + "_host"].push_back(host / Burst);
  times[name + "_total"].push_back((middle - start) / Burst);
  times[name + "_round_trip"].push_back(end - middle);
}

} // namespace

int main() {
  Hip hip;
  OpenCL openCL;
  for (unsigned i = 0; i < Samples; ++i) {
    sample("hipshot", hip);
    sample("opencl", openCL);
  }
  require(hip.read() == openCL.read(), "the results differ");
  for (auto &[name, values] : times) {
    std::sort(values.begin(), values.end());
    std::printf("%s %.0f\n", name.c_str(), values[values.size() / 2]);
  }
}
