// One copy between ordinary memory and a device, through a ring of pinned
// pieces. The crew moves pieces between the ring and the program's memory while
// the stream moves others between the ring and the device. Only the calling
// thread, which leads the crew, calls the driver.
#pragma once

#include "memory/CopyCrew.h"
#include "streams/StagingRing.h"
#include "streams/Stream.h"

namespace hipshot {

class StagedCopy {
public:
  /// Work is one row, and Ring is not empty.
  StagedCopy(Stream &On, const StagingRing &Ring, const Copy &Work,
             bool IsUpload, size_t Threads);

  /// Returns when the copy is complete. After a failure the crew has finished,
  /// but the device may still use the ring.
  Status run();

private:
  /// Of the pieces from First up to End, which adjoin in the ring.
  Copy between(size_t First, size_t End, bool WithDevice) const;
  Status awaitEarlierWork();
  void post();
  Status submit();
  Status retire();
  Status advance();

  Stream &On;
  const StagingRing &Ring;
  CopyCrew &Crew = CopyCrew::get();
  const Copy &Work;
  const bool IsUpload;
  const size_t Threads, PieceBytes, Count;
  /// A transfer moves pieces of one such group, which lies in one segment.
  const size_t GroupPieces;

  /// How many pieces the crew, and the stream, have been given and finished.
  size_t Posted = 0, Copied = 0, Submitted = 0, Transferred = 0;
  /// The same in transfers, and the piece before which each one ends.
  size_t Begun = 0, Ended = 0;
  std::array<size_t, StagingRing::Marks> Ends{};
};

} // namespace hipshot
