// Results on disk, which any number of processes share without a lock: an entry
// appears whole, by a rename. A cache that is missing, full or damaged costs
// only time.
#pragma once

#include "Protocol.h"
#include "support/Process.h"

#include "llvm/Support/Chrono.h"

namespace hipshot::rtc {

/// The place of one request in the cache.
class CacheEntry {
public:
  /// Construct it before the tasks run.
  CacheEntry(const Request &Asked, llvm::ArrayRef<driver::Task> Tasks);

  bool isEnabled() const { return !Path.empty(); }

  /// The stored result, if its headers are still what they were.
  std::optional<Reply> load(std::string &Log) const;

  void store(const Reply &Result, llvm::StringRef Log,
             const driver::Flags &Headers) const;

private:
  std::optional<uint64_t> fingerprint(const driver::Flags &Headers) const;

  /// Empty if the request is not to be cached.
  std::string Path;
  uint64_t Capacity;
  /// The folders of the user's -I options and their like.
  driver::Flags SearchFolders;
  /// A little early, since files are stamped from a coarse clock.
  llvm::sys::TimePoint<> Start =
      std::chrono::system_clock::now() - std::chrono::milliseconds(10);
};

} // namespace hipshot::rtc
