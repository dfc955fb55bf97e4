// What a target whose lanes run independently tells the lockstep pass, and
// what the pass asks of it.
#pragma once

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace llvm {
class CallBase;
class Function;
class IRBuilderBase;
class Instruction;
class Value;
} // namespace llvm

namespace hipshot::wave {

class Branches;

inline constexpr int Lanes = 32;

struct Role {
  enum Kinds {
    None,
    ThreadIndex,
    BlockSize,
    LaneIndex,
    /// The same in every thread of a block.
    BlockValue,
    BlockBarrier,
    /// Involves the lanes that arrive together.
    Maskless,
    /// Waits for lanes that its operand names.
    Masked,
    /// Waits for a fixed set of threads, which may not all arrive.
    Rendezvous,
  };
  static constexpr unsigned UnknownAxis = 3;

  Kinds Kind = None;
  unsigned Axis = UnknownAxis;
  /// Whether the lanes that arrive see each other's earlier accesses after it.
  bool OrdersMemory = false;
};

struct Plan {
  /// The lanes must see each other's accesses before each of these.
  llvm::SetVector<llvm::Instruction *> Meetings;
  /// A lane at one of these must wait for no other, which may be waiting for
  /// something that it has yet to do.
  llvm::DenseSet<const llvm::Instruction *> NoWaiting;
  /// The ends of the loops that may wait for another thread.
  llvm::SmallVector<llvm::Instruction *> Polls;
};

struct Model {
  Role (*RoleOf)(const llvm::CallBase &Call);
  /// Holds the meetings, and makes each maskless operation involve the lanes
  /// that a wave in lockstep would bring to it. Returns whether F changed.
  bool (*Apply)(llvm::Function &F, const Branches &Flow, Plan &Wanted);
  /// The block's size along its first axis.
  llvm::Value *(*ReadBlockWidth)(llvm::IRBuilderBase &Builder);
  /// Whether every call that leads to a meeting must be inlined in the end.
  /// There a narrow block gets copies of loops, and elsewhere one of the
  /// kernel.
  bool InlinesMeetings = false;
};

/// False only under an option that plants a fault for the tests to find.
bool reconverges();

/// I is in a module whose target has a model.
Role roleOf(const llvm::Instruction &I);

} // namespace hipshot::wave
