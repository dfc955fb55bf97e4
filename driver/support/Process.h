// Runs the tools, side by side where they do not depend on each other.
#pragma once

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <string>
#include <vector>

namespace hipshot::driver {

using Flags = std::vector<std::string>;

/// A program's path and its arguments.
using Command = Flags;

/// Commands that run in order, up to the first that fails.
using Task = std::vector<Command>;

inline Flags &operator+=(Flags &Left, const Flags &Right) {
  Left.insert(Left.end(), Right.begin(), Right.end());
  return Left;
}

inline Flags operator+(Flags Left, const Flags &Right) { return Left += Right; }

/// Has every later command printed before it runs.
void echoCommands();

/// Runs the tasks and prints their diagnostics. Exits if any failed.
void runSideBySide(llvm::ArrayRef<Task> Tasks);

/// Like runSideBySide, but returns the gist of the first failure unprinted.
std::optional<std::string> trySideBySide(llvm::ArrayRef<Task> Tasks);

/// Returns what the command prints, whether or not it succeeds.
std::string captureOutput(const Command &Query);

} // namespace hipshot::driver
