// A request as the commands that carry it out. These are only described here,
// since the cache may make them needless.
#pragma once

#include "Options.h"
#include "Protocol.h"
#include "compile/Container.h"
#include "targets/Target.h"

namespace hipshot::rtc {

class Job {
public:
  virtual ~Job() = default;

  /// Runs before Tasks, and may make them faster.
  virtual void prepare() {}

  /// Runs after Tasks. Headers receives the files that the tools read because
  /// a source named them.
  virtual Reply finish(driver::Flags &Headers) = 0;

  std::vector<driver::Task> Tasks;
};

// Both refer to their arguments for as long as they live.
std::unique_ptr<Job> createCompile(const Request &Asked, driver::Options &Opts,
                                   const driver::Targets &Devices);
std::unique_ptr<Job> createLink(const Request &Asked,
                                const driver::Options &Opts,
                                const driver::Targets &Devices);

/// The driver's options for a request. Fails on one that hiprtc cannot take.
driver::Options readOptions(const Request &Asked);

/// Whether images go into a bundle. A bare SPIR-V module does not say where it
/// ends, and hipModuleLoadData takes no size.
inline bool needsBundle(const driver::Targets &Devices) {
  return Devices.size() > 1 || Devices.front()->imageExtension() == "spv";
}

} // namespace hipshot::rtc
