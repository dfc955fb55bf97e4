// Kernels that hiprtc compiles and links run on the current device.
// LEVELS: 3
// UNSANITIZED: the sanitizer's library would be loaded into the compiler too
#include "../cases/check.h"

#include <hip/hiprtc.h>

#include <csignal>
#include <thread>

#define RTC_OK(call) EXPECT((call) == HIPRTC_SUCCESS)

using Texts = std::vector<const char *>;

struct Program {
  hiprtcProgram handle = nullptr;

  Program(const char *source, const Texts &expressions,
          const Texts &headers = {}, const Texts &names = {}) {
    RTC_OK(hiprtcCreateProgram(&handle, source, "été \"1\".cu", headers.size(),
                               headers.data(), names.data()));
    for (const char *expression : expressions)
      RTC_OK(hiprtcAddNameExpression(handle, expression));
  }
  ~Program() { RTC_OK(hiprtcDestroyProgram(&handle)); }

  template <class Size, class Get> std::string part(Size size, Get get) const {
    size_t bytes = 0;
    RTC_OK(size(handle, &bytes));
    std::string result(bytes, '?');
    RTC_OK(get(handle, result.data()));
    return result;
  }
  std::string log() const {
    return part(hiprtcGetProgramLogSize, hiprtcGetProgramLog);
  }
  void compile(const Texts &options) const {
    if (hiprtcCompileProgram(handle, options.size(), options.data()) ==
        HIPRTC_SUCCESS)
      return;
    std::printf("FAIL: %s\n", log().c_str());
    exitFailed();
  }
  const char *lowered(const char *expression) const {
    const char *name = "";
    RTC_OK(hiprtcGetLoweredName(handle, expression, &name));
    return name;
  }
};

struct Module {
  hipModule_t handle = nullptr;

  explicit Module(const void *code) {
    HIP_OK(hipModuleLoadData(&handle, code));
  }
  ~Module() { HIP_OK(hipModuleUnload(handle)); }

  template <class... T>
  void launch(const char *name, unsigned threads, T... values) const {
    hipFunction_t kernel = nullptr;
    HIP_OK(hipModuleGetFunction(&kernel, handle, name));
    void *arguments[] = {&values...};
    HIP_OK(hipModuleLaunchKernel(kernel, 1, 1, 1, threads, 1, 1, 0, nullptr,
                                 arguments, nullptr));
  }
  void set(const char *name, unsigned value) const {
    hipDeviceptr_t address = nullptr;
    HIP_OK(hipModuleGetGlobal(&address, nullptr, handle, name));
    HIP_OK(hipMemcpy(address, &value, sizeof value, hipMemcpyHostToDevice));
  }
};

static const char *const source = R"(
#include "lib/twice.h"
#include <../up.h>
namespace n { __constant__ unsigned offset; }
static __device__ unsigned own;
template <class T> __device__ unsigned perType;
template <int N, class T>
__global__ void look(char first, T *out, const T *table) {
  uint32_t i = threadIdx.x;
  out[i] = twice(table[i]) * N + first + n::offset + own + perType<T>;
}
__global__ void overloaded(unsigned *out) { *out = 1; }
__global__ void overloaded(unsigned *out, int) { *out = UP + FROM_OPTION; }
static __global__ void library(unsigned *out, float x) {
  assert(x == 3);
  unsigned *cell = new unsigned(pow(x, 2.0) + fmax(x, 1) + abs(-x) + isnan(x));
  *out = *cell + __half2float(__float2half(x)) + hipCabsf({x, 4}) +
         cooperative_groups::this_thread_block().size();
  delete cell;
}
// A backslash at the end: \)";

static void compiles() {
  const char *overload = "(void (*)(unsigned *, int))overloaded";
  Program program(source,
                  {"look<1 + 2, unsigned>", "&n::offset", "own",
                   "&perType<unsigned>", overload, "library"},
                  {"\xEF\xBB\xBF#include \"two.h\"\r\n"
                   "__device__ int twice(int x) { return TWO * x; }\r\n",
                   "#define TWO 2", "#define UP 40", ""},
                  {"lib/twice.h", "lib/two.h", "../up.h", "hip/hip_runtime.h"});
  const char *name = nullptr;
  size_t size = 0;
  EXPECT(hiprtcGetLoweredName(program.handle, "own", &name) ==
         HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  EXPECT(hiprtcGetCodeSize(program.handle, &size) ==
         HIPRTC_ERROR_INVALID_PROGRAM);

  // A failed compile can be tried again.
  EXPECT(hiprtcCompileProgram(program.handle, 0, nullptr) ==
         HIPRTC_ERROR_COMPILATION);
  EXPECT(program.log().find("été \"1\".cu:13:62: error: use of undeclared "
                            "identifier 'FROM_OPTION'") == 0);
  EXPECT(program.log().back() == '\0');
  program.compile({"-D FROM_OPTION=2", "-Wunused", "-Werror"});
  EXPECT(program.log().empty());

  EXPECT(hiprtcAddNameExpression(program.handle, "late") ==
         HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
  EXPECT(hiprtcGetLoweredName(program.handle, "other", &name) ==
         HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  EXPECT(hiprtcGetBitcodeSize(program.handle, &size) ==
         HIPRTC_ERROR_INVALID_PROGRAM);

  Module module(program.part(hiprtcGetCodeSize, hiprtcGetCode).data());
  module.set(program.lowered("n::offset"), 100);
  module.set(program.lowered("own"), 1000);
  module.set(program.lowered("&perType<unsigned>"), 10000);
  const char *look = program.lowered("look<1 + 2, unsigned>");
  EXPECT(std::string(look) == "_Z4lookILi3EjEvcPT0_PKS0_");
  DeviceArray<unsigned> out(2), table(Values{1, 2});
  module.launch(look, 2, char(1), out.get(), table.get());
  expectEqual("a table", out.read(), {11107, 11113});
  module.launch(look, 2, char(0), table.get(), table.get());
  expectEqual("in place", table.read(), {11106, 11112});
  module.launch(program.lowered(overload), 1, out.get(), 0);
  module.launch(program.lowered("library"), 1, out.get() + 1, 3.0f);
  expectEqual("the library", out.read(), {42, 15 + 3 + 5 + 1});
}

static void links() {
  Program caller("__device__ unsigned callee(unsigned);"
                 "static __device__ unsigned own;"
                 "static __global__ void call(unsigned *out) {"
                 "  *out = callee(own); }",
                 {"call", "&own"});
  Program callee("static __device__ unsigned own = 5;"
                 "__device__ unsigned callee(unsigned x) { return own++ * x; }",
                 {});
  std::thread other([&] { callee.compile({"-fgpu-rdc"}); });
  caller.compile({"-fgpu-rdc"});
  other.join();

  char errors[200] = "";
  hiprtcJIT_option options[] = {HIPRTC_JIT_ERROR_LOG_BUFFER,
                                HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {errors, reinterpret_cast<void *>(sizeof errors)};
  hiprtcLinkState link = nullptr;
  RTC_OK(hiprtcLinkCreate(2, options, values, &link));
  void *code = nullptr;
  size_t size = 0;
  auto addAndComplete = [&](const Program &program) {
    std::string bitcode = program.part(hiprtcGetBitcodeSize, hiprtcGetBitcode);
    RTC_OK(hiprtcLinkAddData(link, HIPRTC_JIT_INPUT_LLVM_BITCODE,
                             bitcode.data(), bitcode.size(), nullptr, 0,
                             nullptr, nullptr));
    return hiprtcLinkComplete(link, &code, &size);
  };
  EXPECT(addAndComplete(caller) == HIPRTC_ERROR_LINKING);
  EXPECT(std::strstr(errors, "callee"));
  RTC_OK(addAndComplete(callee));
  EXPECT(*errors == '\0');

  Module module(code);
  module.set(caller.lowered("&own"), 7);
  DeviceArray<unsigned> out(1);
  module.launch(caller.lowered("call"), 1, out.get());
  expectEqual("linked", out.read(), {35});

  EXPECT(hiprtcLinkAddData(link, HIPRTC_JIT_INPUT_PTX, errors, 1, "", 0,
                           nullptr, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  EXPECT(hiprtcLinkAddFile(link, HIPRTC_JIT_INPUT_LLVM_BITCODE, "/no/file", 0,
                           nullptr,
                           nullptr) == HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
  EXPECT(std::strstr(errors, "'/no/file': No such file"));
  RTC_OK(hiprtcLinkDestroy(link));
  EXPECT(hiprtcLinkDestroy(link) == HIPRTC_ERROR_INVALID_INPUT);
}

static void refusesBadArguments() {
  hiprtcProgram handle = nullptr;
  const char *null = nullptr;
  auto create = [&](const char *text, int count, const char **headers) {
    return hiprtcCreateProgram(&handle, text, nullptr, count, headers, headers);
  };
  EXPECT(create(nullptr, 0, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  EXPECT(create(";", -1, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  EXPECT(create(";", 1, &null) == HIPRTC_ERROR_INVALID_INPUT);
  RTC_OK(create(";", 0, nullptr));
  EXPECT(hiprtcCompileProgram(handle, 1, &null) == HIPRTC_ERROR_INVALID_INPUT);
  hiprtcProgram stale = handle;
  RTC_OK(hiprtcDestroyProgram(&handle));
  EXPECT(hiprtcCompileProgram(stale, 0, nullptr) ==
         HIPRTC_ERROR_INVALID_PROGRAM);
  EXPECT(std::string(hiprtcGetErrorString(HIPRTC_ERROR_LINKING)) ==
         "HIPRTC_ERROR_LINKING");

  // Here the compiler's exit status is lost, which must change nothing.
  auto *before = std::signal(SIGCHLD, SIG_IGN);
  Program("__global__ void empty() {}", {}).compile({});
  std::signal(SIGCHLD, before);
}

int main() {
  compiles();
  links();
  refusesBadArguments();
  return finish();
}
