// RCCL with one rank, for which every collective is a copy.
// REQUIRES: rccl
// FLAGS: -lrccl
// LEVELS: 1
// UNSANITIZED: the library is linked to the ordinary runtime
#include "matrices.h"

#include <hip/hip_bf16.h>
#include <rccl/rccl.h>

#define OK(...) EXPECT((__VA_ARGS__) == ncclSuccess)

static ncclComm_t Members;
constexpr int Count = 300;

/// Copy moves Count elements, and must leave the gaps after them alone.
template <class T, class Function> static void checkCopy(Function Copy) {
  Matrices<T> From(Count, 1), To(Count, 1);
  OK(Copy(From.get(), To.get()));
  for (int Row = 0; Row != Count; ++Row)
    To(Row, 0) = From(Row, 0);
  EXPECT(To.agrees() && From.agrees());
}

template <class T> static void checkType(ncclDataType_t Type) {
  for (ncclRedOp_t How : {ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg}) {
    checkCopy<T>([&](T *From, T *To) {
      return ncclAllReduce(From, To, Count, Type, How, Members, nullptr);
    });
    checkCopy<T>([&](T *From, T *To) {
      return ncclReduce(From, To, Count, Type, How, 0, Members, nullptr);
    });
    checkCopy<T>([&](T *From, T *To) {
      return ncclReduceScatter(From, To, Count, Type, How, Members, nullptr);
    });
  }
  for (auto Rooted : {ncclBroadcast, ncclGather, ncclScatter})
    checkCopy<T>([&](T *From, T *To) {
      return Rooted(From, To, Count, Type, 0, Members, nullptr);
    });
  for (auto Shared : {ncclAllGather, ncclAllToAll})
    checkCopy<T>([&](T *From, T *To) {
      return Shared(From, To, Count, Type, Members, nullptr);
    });
  checkCopy<T>([&](T *From, T *To) {
    const size_t First = 1, Rest = Count - First;
    OK(ncclAllToAllv(From, &Rest, &First, To, &Rest, &First, Type, Members,
                     nullptr));
    OK(ncclAllToAll(From, To, First, Type, Members, nullptr));
    return ncclBcast(To, Count, Type, 0, Members, nullptr);
  });
}

__global__ void add(float *To, float Amount) { To[threadIdx.x] += Amount; }

static void checkStreams() {
  hipStream_t Stream;
  HIP_OK(hipStreamCreateWithFlags(&Stream, hipStreamNonBlocking));
  DeviceArray<float> X({1, 2}), Y(2);
  float Half = 0.5;
  ncclRedOp_t Halving;
  OK(ncclRedOpCreatePreMulSum(&Halving, &Half, ncclFloat,
                              ncclScalarHostImmediate, Members));
  std::vector<float> Want = {1, 2};
  // A group's work comes after the launches within it.
  auto Queue = [&] {
    OK(ncclGroupStart());
    OK(ncclSend(X.get(), 2, ncclFloat, 0, Members, Stream));
    OK(ncclRecv(Y.get(), 2, ncclFloat, 0, Members, Stream));
    for (int Step = 0; Step != 10; ++Step)
      add<<<1, 2, 0, Stream>>>(X.get(), 1);
    OK(ncclGroupEnd());
    OK(ncclAllReduce(Y.get(), X.get(), 2, ncclFloat, Halving, Members, Stream));
  };
  auto Follow = [&] {
    for (float &Each : Want)
      Each = (Each + 10) / 2;
  };
  for (int Round = 0; Round != 8; ++Round)
    Queue(), Follow();
  HIP_OK(hipStreamSynchronize(Stream));
  expectEqual("in order", X.read(), Want);

  // ROCm's libraries do not see a capture.
  if (!isAmd()) {
    hipGraph_t Graph;
    hipGraphExec_t Exec;
    HIP_OK(hipStreamBeginCapture(Stream, hipStreamCaptureModeGlobal));
    Queue();
    HIP_OK(hipStreamEndCapture(Stream, &Graph));
    HIP_OK(hipGraphInstantiate(&Exec, Graph, nullptr, nullptr, 0));
    HIP_OK(hipGraphDestroy(Graph));
    for (int Round = 0; Round != 3; ++Round)
      HIP_OK(hipGraphLaunch(Exec, Stream)), Follow();
    HIP_OK(hipStreamSynchronize(Stream));
    HIP_OK(hipGraphExecDestroy(Exec));
    expectEqual("replayed", X.read(), Want);
  }
  OK(ncclRedOpDestroy(Halving, Members));
  HIP_OK(hipStreamDestroy(Stream));
}

static void checkBadArguments() {
  const DeviceArray<float> X(1);
  auto Gather = [&](ncclDataType_t Type, int Root, ncclComm_t Among) {
    return ncclGather(X.get(), X.get(), 1, Type, Root, Among, nullptr);
  };
  EXPECT(Gather(ncclNumTypes, 0, Members) == ncclInvalidArgument);
  EXPECT(Gather(ncclFloat, 1, Members) == ncclInvalidArgument);
  EXPECT(Gather(ncclFloat, 0, nullptr) == ncclInvalidArgument);
  EXPECT(ncclBcast(X.get(), 1, ncclFloat, 1, Members, nullptr) ==
         ncclInvalidArgument);
  EXPECT(ncclGroupEnd() == ncclInvalidUsage);
}

int main() {
  if (isOpenCl()) {
    EXPECT(ncclCommInitAll(&Members, 1, nullptr) == ncclInvalidUsage);
    return finish();
  }
  if (ncclCommInitAll(&Members, 1, nullptr) != ncclSuccess) {
    std::puts("FAIL: no communicator");
    return 1;
  }
  int Ranks = 0, Rank = -1, Device = -1;
  OK(ncclCommCount(Members, &Ranks));
  OK(ncclCommUserRank(Members, &Rank));
  OK(ncclCommCuDevice(Members, &Device));
  EXPECT(Ranks == 1 && Rank == 0 && Device == 0);
  checkType<int8_t>(ncclInt8);
  checkType<int>(ncclInt32);
  checkType<int64_t>(ncclInt64);
  checkType<__half>(ncclFloat16);
  checkType<__hip_bfloat16>(ncclBfloat16);
  checkType<float>(ncclFloat32);
  checkType<double>(ncclFloat64);
  checkStreams();
  checkBadArguments();
  OK(ncclCommDestroy(Members));
  return finish();
}
