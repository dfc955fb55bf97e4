// Threads that copy pieces of host memory. One thread at a time leads them: it
// posts the pieces, copies some itself, and so never depends on a helper that
// has yet to wake. Helpers sleep once they have had no piece for a moment.
#pragma once

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace hipshot {

class CopyCrew {
public:
  /// The most pieces that may be posted and unfinished.
  static constexpr size_t Capacity = 256;

  /// The process's one crew, which is never destroyed.
  static CopyCrew &get();

  /// Held by the leader, who alone calls the methods. Only ever tried, so that
  /// no thread waits for another's copy.
  std::mutex Lead;

  /// Starts helpers until Threads threads copy, the leader among them.
  void grow(unsigned Threads);
  /// Wakes helpers until that many threads are awake, if it has them.
  void rouse(size_t Threads);
  void post(void *To, const void *From, size_t Bytes);
  /// Copies a piece that no helper has taken. Returns false if there is none.
  bool help();
  /// How many pieces are yet to be finished, or follow one that is.
  size_t unfinished();
  /// Helps until there are none.
  void finish();

private:
  struct alignas(64) Piece {
    void *To;
    const void *From;
    size_t Bytes;
    std::atomic<bool> IsDone;
  };

  void startHelpers(unsigned Count);
  [[noreturn]] void serve();
  void sleep();

  Piece Pieces[Capacity];
  /// These count from the start of the process.
  alignas(64) std::atomic<uint64_t> Posted = 0;
  alignas(64) std::atomic<uint64_t> Taken = 0;
  alignas(64) uint64_t Finished = 0;
  /// Those that it has asked for, of which the system may have refused some.
  unsigned Helpers = 0;

  std::mutex Mutex;
  std::condition_variable Wake;
  /// A helper that has been Called to wake counts as Awake, and no Sleeper.
  std::atomic<unsigned> Awake = 0, Sleepers = 0;
  unsigned Called = 0;
};

} // namespace hipshot
