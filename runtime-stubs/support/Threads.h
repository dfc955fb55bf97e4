// The runtime's own threads, and how many of them can run at once.
#pragma once

#include <filesystem>
#include <functional>

namespace hipshot {

/// Runs Body on a detached thread, on which none of the program's signal
/// handlers runs but for a fault of that thread. Returns whether it started.
bool startThread(const char *Name, std::function<void()> Body);

/// How many whole CPUs the process's control groups allow it, at least 1, or
/// UINT_MAX if they set no limit. Root holds proc/ and sys/.
unsigned cpuQuota(const std::filesystem::path &Root = "/");

/// The lesser of that and the CPUs that the calling thread may run on.
unsigned usableCpus();

} // namespace hipshot
