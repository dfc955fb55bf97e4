#include "streams/StagedCopy.h"

#include <algorithm>
#include <thread>

namespace hipshot {

StagedCopy::StagedCopy(Stream &On, StagingRing &Ring, const Copy &Work,
                       bool IsUpload)
    : On(On), Ring(Ring), Work(Work), IsUpload(IsUpload),
      Count((Work.Width - 1) / Ring.Sizes.PieceBytes + 1) {}

Copy StagedCopy::between(size_t First, size_t End, bool WithDevice) const {
  const size_t Piece = Ring.Sizes.PieceBytes, Offset = First * Piece;
  const size_t Bytes = std::min(End * Piece, Work.Width) - Offset;
  char *Pinned = Ring.Memory + First % Ring.Sizes.Pieces * Piece;
  if (IsUpload == WithDevice)
    return {static_cast<char *>(Work.To) + Offset, Pinned, Bytes};
  return {Pinned, static_cast<const char *>(Work.From) + Offset, Bytes};
}

void StagedCopy::post() {
  const size_t End =
      std::min(Count, Transferred + (IsUpload ? Ring.Sizes.Pieces : 0));
  if (Posted == End)
    return;
  for (; Posted != End; ++Posted) {
    const Copy Piece = between(Posted, Posted + 1, /*WithDevice=*/false);
    Crew.post(Piece.To, Piece.From, Piece.Width);
  }
  Crew.rouse();
}

Status StagedCopy::submit() {
  const size_t Pieces = Ring.Sizes.Pieces;
  const size_t Ready = std::min(Count, Copied + (IsUpload ? 0 : Pieces));
  while (Submitted != Ready && Begun - Ended != Ends.size()) {
    // A transfer has a cost of its own, but its pieces wait for all of it.
    const size_t End = std::min({Ready, Submitted + Ring.Sizes.TransferPieces,
                                 (Submitted / Pieces + 1) * Pieces});
    HIPSHOT_TRY(On.submit(between(Submitted, End, /*WithDevice=*/true)));
    HIPSHOT_TRY(On.mark(markOf(Begun)));
    Submitted = Ends[Begun++ % Ends.size()] = End;
  }
  return {};
}

Status StagedCopy::retire() {
  while (Ended != Begun) {
    if (Status Done = markOf(Ended).query(); !Done.ok())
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
    return markOf(Ended).synchronize();
  if (Copied != Posted)
    std::this_thread::yield();
  return {};
}

Status StagedCopy::run() {
  Crew.rouse();
  // The stream's earlier work may still write the source.
  if (IsUpload) {
    HIPSHOT_TRY(On.mark(markOf(0)));
    HIPSHOT_TRY(markOf(0).synchronize());
  }
  Status Result;
  while (Result.ok() && (Copied != Count || Transferred != Count))
    Result = advance();
  while (Crew.unfinished() != 0)
    if (!Crew.help())
      std::this_thread::yield();
  return Result;
}

} // namespace hipshot
