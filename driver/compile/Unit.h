// One source file on its way to one output. Units only describe their commands,
// so that those of all units can run side by side.
#pragma once

#include "Options.h"
#include "targets/Target.h"

namespace hipshot::driver {

class Unit {
public:
  Unit(const Source &Input, std::string Output, const Options &Opts);
  virtual ~Unit() = default;

  /// The work that can start at once.
  virtual std::vector<Task> begin() = 0;

  /// The work that needs the results of begin.
  virtual std::vector<Task> resume() { return {}; }

  /// Checks the results and writes the outputs.
  void finish();

protected:
  virtual void writeOutput() = 0;

  /// Clang on this source with the user's flags, for host or device.
  Command clang() const;
  Flags hostFlags() const;

  /// Tells Clang where to stop.
  Flags stageFlags() const;

  /// Asks one compile for its share of the dependencies, if they are wanted.
  Flags dependencyFlags();

  bool producesCode() const { return Opts.LastStage >= Stage::Assembly; }

  const Source &Input;
  const std::string Output;
  const Options &Opts;

private:
  /// What the user knows the result as. Make rules and files are named for it.
  std::string nominalOutput() const;

  /// Input.Path, or a copy of the standard input.
  std::string Path;
  std::vector<std::string> DependencyFiles;
};

std::unique_ptr<Unit> createHipUnit(const Source &Input, std::string Output,
                                    const Options &Opts,
                                    const Targets &Devices);

/// For C, plain C++ and assembly.
std::unique_ptr<Unit> createHostUnit(const Source &Input, std::string Output,
                                     const Options &Opts);

/// Clang with the flags that every use of it shares.
Command clangDriver(const Options &Opts);

} // namespace hipshot::driver
