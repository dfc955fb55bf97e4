// The functions that queue work. Those that only RCCL has are made of NCCL's
// sends and receives.
#include "libraries/common/Platform.h"
#include "libraries/rccl/Nccl.h"

using namespace hipshot::libraries;
using namespace hipshot::libraries::collective;

/// The last two arguments are the communicator and the stream.
template <const char *Symbol, class... Types>
static ncclResult_t queued(Types... Arguments) {
  if (platform() != Platform::Nvidia)
    return forward(Symbol, Arguments...);
  std::tuple All(Arguments...);
  auto &Stream = std::get<hipStream_t>(All);
  return queue(Symbol, std::get<ncclComm_t>(All), Stream, [&](void *Native) {
    Stream = static_cast<hipStream_t>(Native);
    return std::apply([](auto... Each) { return forward(Symbol, Each...); },
                      All);
  });
}

// NOLINTBEGIN(readability-identifier-naming): the names are RCCL's.
#define QUEUED(Symbol)                                                         \
  static constexpr char Symbol##Name[] = #Symbol;                              \
  HIPSHOT_DEFINE_AS(Symbol, queued<Symbol##Name>)
QUEUED(ncclAllGather)
QUEUED(ncclAllReduce)
QUEUED(ncclBroadcast)
QUEUED(ncclRecv)
QUEUED(ncclReduce)
QUEUED(ncclReduceScatter)
QUEUED(ncclSend)
#undef QUEUED
// NOLINTEND(readability-identifier-naming)

/// NCCL's own would call the ncclBroadcast above, with the driver's stream.
ncclResult_t ncclBcast(void *Data, size_t Count, ncclDataType_t Type, int Root,
                       ncclComm_t Members, hipStream_t Stream) {
  return ncclBroadcast(Data, Data, Count, Type, Root, Members, Stream);
}

namespace {

/// The elements of a buffer that go to one peer, or come from it.
struct Share {
  size_t Count = 0, First = 0;
};

struct Exchange {
  Share Sent, Received;
};

} // namespace

/// Plan takes this rank and a peer's, and gives what passes between them.
template <class Function>
static ncclResult_t exchange(const char *Symbol, const void *From, void *To,
                             ncclDataType_t Type, int Root, ncclComm_t Members,
                             hipStream_t Stream, Function Plan) {
  // In the order of ncclDataType_t.
  static constexpr size_t Bytes[] = {1, 1, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1};
  static_assert(std::size(Bytes) >= ncclNumTypes);
  int Ranks = 0, Own = 0;
  if (const ncclResult_t Counted = ncclCommCount(Members, &Ranks))
    return Counted;
  if (ncclCommUserRank(Members, &Own) != ncclSuccess ||
      unsigned(Type) >= ncclNumTypes || Root < 0 || Root >= Ranks)
    return ncclInvalidArgument;
  return inGroup(Symbol, [&] {
    ncclResult_t Result = ncclSuccess;
    for (int Peer = 0; Peer != Ranks && Result == ncclSuccess; ++Peer) {
      const auto [Sent, Received] = Plan(size_t(Own), size_t(Peer));
      if (Sent.Count != 0)
        Result =
            ncclSend(static_cast<const char *>(From) + Sent.First * Bytes[Type],
                     Sent.Count, Type, Peer, Members, Stream);
      if (Received.Count != 0 && Result == ncclSuccess)
        Result =
            ncclRecv(static_cast<char *>(To) + Received.First * Bytes[Type],
                     Received.Count, Type, Peer, Members, Stream);
    }
    return Result;
  });
}

ncclResult_t ncclGather(const void *From, void *To, size_t Count,
                        ncclDataType_t Type, int Root, ncclComm_t Members,
                        hipStream_t Stream) {
  if (platform() != Platform::Nvidia)
    return forward(__func__, From, To, Count, Type, Root, Members, Stream);
  auto Plan = [&](size_t Own, size_t Peer) {
    return Exchange{{Peer == size_t(Root) ? Count : 0, 0},
                    {Own == size_t(Root) ? Count : 0, Peer * Count}};
  };
  return exchange(__func__, From, To, Type, Root, Members, Stream, Plan);
}

ncclResult_t ncclScatter(const void *From, void *To, size_t Count,
                         ncclDataType_t Type, int Root, ncclComm_t Members,
                         hipStream_t Stream) {
  if (platform() != Platform::Nvidia)
    return forward(__func__, From, To, Count, Type, Root, Members, Stream);
  auto Plan = [&](size_t Own, size_t Peer) {
    return Exchange{{Own == size_t(Root) ? Count : 0, Peer * Count},
                    {Peer == size_t(Root) ? Count : 0, 0}};
  };
  return exchange(__func__, From, To, Type, Root, Members, Stream, Plan);
}

ncclResult_t ncclAllToAll(const void *From, void *To, size_t Count,
                          ncclDataType_t Type, ncclComm_t Members,
                          hipStream_t Stream) {
  if (platform() != Platform::Nvidia)
    return forward(__func__, From, To, Count, Type, Members, Stream);
  auto Plan = [&](size_t, size_t Peer) {
    return Exchange{{Count, Peer * Count}, {Count, Peer * Count}};
  };
  return exchange(__func__, From, To, Type, 0, Members, Stream, Plan);
}

ncclResult_t ncclAllToAllv(const void *From, const size_t SentCounts[],
                           const size_t SentPlaces[], void *To,
                           const size_t ReceivedCounts[],
                           const size_t ReceivedPlaces[], ncclDataType_t Type,
                           ncclComm_t Members, hipStream_t Stream) {
  if (platform() != Platform::Nvidia)
    return forward(__func__, From, SentCounts, SentPlaces, To, ReceivedCounts,
                   ReceivedPlaces, Type, Members, Stream);
  if (!SentCounts || !SentPlaces || !ReceivedCounts || !ReceivedPlaces)
    return ncclInvalidArgument;
  auto Plan = [&](size_t, size_t Peer) {
    return Exchange{{SentCounts[Peer], SentPlaces[Peer]},
                    {ReceivedCounts[Peer], ReceivedPlaces[Peer]}};
  };
  return exchange(__func__, From, To, Type, 0, Members, Stream, Plan);
}
