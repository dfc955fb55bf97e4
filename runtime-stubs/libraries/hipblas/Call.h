// A call of a routine, read and checked. Each argument has a role:
//
//   o f d s  transpose, triangle, diagonal, side
//   m n k    sizes
//   b u      bands below and above the diagonal
//   #        size of the batch
//   a        a scalar that follows the pointer mode
//   R        the result, likewise
//   I        scalars, likewise, that may change
//   M l      a matrix and its leading dimension
//   O        a matrix that a scalar of 0 leaves out
//   P        a packed matrix
//   V i      a vector and its increment
//   Q        pivots
//   D        a status for each problem
//   H        one status, on the host
//   t        the type of the operands before it
//   e c      the type to compute in
//   g        an algorithm
//
// A strided routine has a stride after each l, i, P, I and Q.
#pragma once

#include "libraries/common/Platform.h"

#include <hipblas/hipblas.h>

#include <string_view>
#include <vector>

namespace hipshot::libraries::blas {

struct Sizes {
  Word M = 1, N = 1, K = 1, Below = 0, Above = 0;
  /// Whether the first and second matrix are not transposed.
  bool PlainA = true, PlainB = true, Left = true;
};

struct Family {
  std::string_view Name, Roles;
  std::array<Word, 3> (*LeastLeading)(const Sizes &);
};

struct Routine {
  const char *Symbol;
  const Family &Kind;
  /// Such as S or Dz. Empty if arguments give the types.
  std::string_view Prefix;

  bool isWide() const { return std::string_view(Symbol).ends_with("_64"); }
  bool isNamed(std::string_view Part) const {
    return std::string_view(Symbol).find(Part) != std::string_view::npos;
  }
};

/// What hipBLAS's header says of the values that a parameter leads to.
struct Pointee {
  uint8_t Bytes = 0;
  bool IsWritten = false;
};

struct Argument {
  char Role;
  Word Value;
  Pointee Elements;
  hipDataType Type;
  /// In elements, from one problem to the next.
  Word Stride = 0;

  bool isOneOf(std::string_view Roles) const {
    return Roles.find(Role) != std::string_view::npos;
  }
  bool isPointer() const { return isOneOf("aRIPMVOQDH"); }
  /// Whether Batching::Pointers gives a list of them.
  bool isListed() const { return isOneOf("IPMVO"); }
};

enum class Batching { None, Pointers, Strides };

struct Call {
  const Routine *Called;
  Batching Form;
  std::vector<Argument> Arguments = {};
  Sizes Size = {};
  Word Problems = 1;

  /// The Nth argument that has one of the roles, or null.
  const Argument *find(std::string_view Roles, unsigned Nth = 0) const;
  /// One problem of the batch. With Batching::Pointers this reads the device's
  /// memory.
  Call problem(Word Index) const;
};

/// Words and Pointees are of the parameters after the handle.
hipblasStatus_t readCall(const Routine &Called, std::span<const Word> Words,
                         std::span<const Pointee> Pointees, Call &Result);

/// Says that the device has no such routine.
hipblasStatus_t unsupported(const Routine &Called);

} // namespace hipshot::libraries::blas
