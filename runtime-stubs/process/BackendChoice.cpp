#include "process/BackendChoice.h"

#include "backends/Backends.h"
#include "code/Registry.h"
#include "support/Environment.h"

#include <algorithm>
#include <sstream>

namespace hipshot {

/// As with AMD's runtime, the list ends at the first entry that is no device.
static Status keepVisible(BackendDevices &Devices) {
  std::string List(environment("HIP_VISIBLE_DEVICES"));
  if (List.empty())
    return {};
  BackendDevices Visible;
  std::istringstream Entries(List);
  for (size_t Index = 0; Entries >> Index && Index < Devices.size();
       Entries.ignore())
    if (Devices[Index])
      Visible.push_back(std::move(Devices[Index]));
  Devices = std::move(Visible);
  if (Devices.empty())
    return {Error::NoDevice, "HIP_VISIBLE_DEVICES=" + List +
                                 " hides every device; change or unset it"};
  return {};
}

Status openBackend(const Backend &Candidate, BackendDevices &Devices) {
  HIPSHOT_TRY(Candidate.Open(Devices));
  if (!Candidate.HidesDevices)
    HIPSHOT_TRY(keepVisible(Devices));
  Devices.resize(std::min(Devices.size(), MaxDevices));
  return {};
}

static std::string describeFailure(const Backend &Candidate,
                                   const Status &Failure) {
  return " [" + std::string(Candidate.Name) + ": " +
         std::string(Failure.message()) + "]";
}

static Status openNamed(std::string_view Name, const Backend *&Chosen,
                        BackendDevices &Devices) {
  std::string Known;
  for (const Backend &Candidate : backends()) {
    Known += (Known.empty() ? "" : ", ") + std::string(Candidate.Name);
    if (Candidate.Name != Name)
      continue;
    Chosen = &Candidate;
    if (Status Opened = openBackend(Candidate, Devices); !Opened.ok())
      return {Error::NoDevice,
              "no device was found for HIPSHOT_BACKEND=" + std::string(Name) +
                  ": " + std::string(Opened.message())};
    return {};
  }
  return {Error::NoDevice, "HIPSHOT_BACKEND=" + std::string(Name) +
                               " names no backend; use one of " + Known};
}

static Status openBest(const Backend *&Chosen, BackendDevices &Devices) {
  Registry &Images = Registry::get();
  std::vector<const Backend *> Candidates;
  // Opening a driver takes long, so those with no image are a last resort.
  for (bool HasImage : {true, false})
    for (const Backend &Each : backends())
      if ((Images.countImages(Each.Architecture, nullptr) != 0) == HasImage)
        Candidates.push_back(&Each);

  std::string Reasons;
  size_t MostRunnable = 0;
  for (const Backend *Candidate : Candidates) {
    if (Chosen &&
        Images.countImages(Candidate->Architecture, nullptr) <= MostRunnable)
      continue;
    BackendDevices Found;
    if (Status Opened = openBackend(*Candidate, Found); !Opened.ok()) {
      Reasons += describeFailure(*Candidate, Opened);
      continue;
    }
    size_t Runnable =
        Images.countImages(Candidate->Architecture, Found.front().get());
    if (Chosen && Runnable <= MostRunnable)
      continue;
    Chosen = Candidate;
    MostRunnable = Runnable;
    Devices = std::move(Found);
  }
  if (!Chosen)
    return {Error::NoDevice, "no device was found:" + Reasons};
  return {};
}

void preloadDrivers(const Image &Code) {
  std::string_view Name = environment("HIPSHOT_BACKEND");
  for (const Backend &Each : backends())
    if (Each.Preload && (Name.empty() || Name == Each.Name) &&
        Code.choose(Each.Architecture, nullptr))
      Each.Preload();
}

Status chooseBackend(const Backend *&Chosen, BackendDevices &Devices) {
  std::string_view Name = environment("HIPSHOT_BACKEND");
  return Name.empty() ? openBest(Chosen, Devices)
                      : openNamed(Name, Chosen, Devices);
}

} // namespace hipshot
