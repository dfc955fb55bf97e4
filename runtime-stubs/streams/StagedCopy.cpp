#include "streams/StagedCopy.h"

#include <algorithm>
#include <thread>

namespace hipshot {

StagedCopy::StagedCopy(Stream &On, const StagingRing &Ring, const Copy &Work,
                       bool IsUpload, size_t Threads)
    : On(On), Ring(Ring), Work(Work), IsUpload(IsUpload), Threads(Threads),
      PieceBytes(std::min(Ring.size(), Ring.sizeFor(Work.Width)) /
                 StagingRing::Pieces),
      Count((Work.Width - 1) / PieceBytes + 1),
      GroupPieces(std::min(StagingRing::Pieces / 4,
                           Ring.segmentBytes() / PieceBytes)) {}

Copy StagedCopy::between(size_t First, size_t End, bool WithDevice) const {
  const size_t Offset = First * PieceBytes;
  const size_t Bytes = std::min(End * PieceBytes, Work.Width) - Offset;
  char *Pinned = Ring.memory() + First % StagingRing::Pieces * PieceBytes;
  if (IsUpload == WithDevice)
    return {static_cast<char *>(Work.To) + Offset, Pinned, Bytes};
  return {Pinned, static_cast<const char *>(Work.From) + Offset, Bytes};
}

void StagedCopy::post() {
  const size_t End =
      std::min(Count, Transferred + (IsUpload ? StagingRing::Pieces : 0));
  if (Posted == End)
    return;
  for (; Posted != End; ++Posted) {
    const Copy Piece = between(Posted, Posted + 1, /*WithDevice=*/false);
    Crew.post(Piece.To, Piece.From, Piece.Width);
  }
  Crew.rouse(Threads);
}

Status StagedCopy::submit() {
  const size_t Ready =
      std::min(Count, Copied + (IsUpload ? 0 : StagingRing::Pieces));
  while (Submitted != Ready && Begun - Ended != Ends.size()) {
    // A transfer has a cost of its own, but its pieces wait for all of it.
    const size_t End =
        std::min(Ready, (Submitted / GroupPieces + 1) * GroupPieces);
    HIPSHOT_TRY(On.submit(between(Submitted, End, /*WithDevice=*/true)));
    HIPSHOT_TRY(On.mark(Ring.mark(Begun)));
    Submitted = Ends[Begun++ % Ends.size()] = End;
  }
  return {};
}

Status StagedCopy::retire() {
  while (Ended != Begun) {
    if (Status Done = Ring.mark(Ended).query(); !Done.ok())
      return Done.code() == Error::NotReady ? Status() : Done;
    Transferred = Ends[Ended++ % Ends.size()];
  }
  return {};
}

Status StagedCopy::advance() {
  HIPSHOT_TRY(retire());
  post();
  Copied = Posted - Crew.unfinished();
  HIPSHOT_TRY(submit());
  if (Crew.help())
    return {};
  if (Ended != Begun)
    return Ring.mark(Ended).synchronize();
  if (Copied != Posted)
    std::this_thread::yield();
  return {};
}

Status StagedCopy::awaitEarlierWork() {
  if (On.device().isIdle())
    return {};
  HIPSHOT_TRY(On.mark(Ring.mark(0)));
  return Ring.mark(0).synchronize();
}

Status StagedCopy::run() {
  Crew.rouse(Threads);
  // That work may still write the source.
  Status Result = IsUpload ? awaitEarlierWork() : Status();
  while (Result.ok() && (Copied != Count || Transferred != Count))
    Result = advance();
  Crew.finish();
  return Result;
}

} // namespace hipshot
