// AMD's builtins that count lanes, or move values between them.
#pragma once

#include <hipshot/device/amd_builtins/define.h>

namespace __hipshot {

/// Stands for a source outside the warp.
constexpr unsigned NoLane = ~0u;

/// Value as the lane Source holds it, or Otherwise if that lane is not active.
__HIPSHOT_DEVICE unsigned readActiveLane(unsigned Value, unsigned Source,
                                         unsigned Otherwise) {
  unsigned Active = target::activeLanes();
  unsigned Read = target::shuffle(Active, Value, Source % 32);
  return Source < 32 && (Active >> Source & 1) ? Read : Otherwise;
}

__HIPSHOT_DEVICE unsigned quadSource(unsigned Lane, unsigned Picks) {
  return (Lane & ~3u) | (Picks >> Lane % 4 * 2 & 3);
}

__HIPSHOT_DEVICE unsigned swizzleSource(unsigned Lane, unsigned Pattern) {
  unsigned Kept = Pattern & 31, Second = Pattern >> 5 & 31;
  if (Pattern < 0x8000)
    return ((Lane & Kept) | Second) ^ (Pattern >> 10);
  if (Pattern < 0xC000)
    return quadSource(Lane, Pattern);
  if (Pattern < 0xE000) {
    unsigned Rotated = Pattern & 0x400 ? Lane - Second : Lane + Second;
    return (Lane & Kept) | (Rotated & ~Kept & 31);
  }
  unsigned Reversed = __builtin_bitreverse32(Lane) >> 27;
  return (Lane & Kept) | Reversed >> __builtin_popcount(Kept);
}

constexpr bool isDppControl(unsigned Control) {
  return Control < 0x130 ? Control < 0x100 || Control % 16 != 0
         : Control < 0x140
             ? Control % 4 == 0
             : Control < 0x144 || (Control >= 0x150 && Control < 0x170);
}

/// A row is 16 lanes.
__HIPSHOT_DEVICE unsigned dppSource(unsigned Lane, unsigned Control) {
  unsigned Column = Lane % 16, Row = Lane - Column, Operand = Control % 16;
  if (Control < 0x100)
    return quadSource(Lane, Control);
  switch (Control < 0x130 || Control >= 0x150 ? Control - Operand : Control) {
  case 0x100: // row_shl
    return Column + Operand < 16 ? Lane + Operand : NoLane;
  case 0x110: // row_shr
    return Column >= Operand ? Lane - Operand : NoLane;
  case 0x120: // row_ror
    return Row + (Column - Operand) % 16;
  case 0x130: // wave_shl
    return Lane + 1;
  case 0x134: // wave_rol
    return (Lane + 1) % 32;
  case 0x138: // wave_shr
    return Lane - 1;
  case 0x13C: // wave_ror
    return (Lane - 1) % 32;
  case 0x140: // row_mirror
    return Lane ^ 15;
  case 0x141: // row_half_mirror
    return Lane ^ 7;
  case 0x142: // row_bcast:15
    return Row - 1;
  case 0x150: // row_share
    return Row + Operand;
  case 0x160: // row_xmask
    return Lane ^ Operand;
  default: // row_bcast:31, which reaches only the lanes from 32 up
    return NoLane;
  }
}

template <class Type>
__HIPSHOT_DEVICE Type moveByDpp(Type Old, Type Value, unsigned Control,
                                unsigned Rows, unsigned Banks,
                                bool ZeroIfNone) {
  static_assert(sizeof(Type) <= 8, "DPP moves at most 64 bits");
  unsigned Lane = target::laneIndex(), Source = dppSource(Lane, Control);
  unsigned Kept[2] = {}, Words[2] = {};
  __builtin_memcpy(Kept, &Old, sizeof(Type));
  __builtin_memcpy(Words, &Value, sizeof(Type));
  for (unsigned Index = 0; Index * 4 < sizeof(Type); ++Index)
    Words[Index] =
        readActiveLane(Words[Index], Source, ZeroIfNone ? 0 : Kept[Index]);
  __builtin_memcpy(&Value, Words, sizeof(Type));
  return Rows >> Lane / 16 & Banks >> Lane / 4 % 4 & 1 ? Value : Old;
}

} // namespace __hipshot

__HIPSHOT_AMD_BUILTIN(unsigned, mbcnt_lo)(unsigned Lanes, unsigned Start) {
  return Start + __builtin_popcount(Lanes & __hipshot::target::lowerLanes());
}

__HIPSHOT_AMD_BUILTIN(unsigned, mbcnt_hi)(unsigned, unsigned Start) {
  return Start;
}

__HIPSHOT_AMD_BUILTIN(unsigned, ballot_w32)(bool Predicate) {
  return __hipshot::target::activeBallot(Predicate);
}

__HIPSHOT_AMD_BUILTIN(unsigned long, ballot_w64)(bool Predicate) {
  return __builtin_amdgcn_ballot_w32(Predicate);
}

__HIPSHOT_AMD_BUILTIN(unsigned long, read_exec)() {
  return __hipshot::target::activeLanes();
}

__HIPSHOT_AMD_BUILTIN(unsigned, read_exec_lo)() {
  return __hipshot::target::activeLanes();
}

__HIPSHOT_AMD_BUILTIN(unsigned, read_exec_hi)() { return 0; }

/// Lane must be active.
__HIPSHOT_AMD_BUILTIN(int, readlane)(int Value, int Lane) {
  return __hipshot::target::shuffle(__hipshot::target::activeLanes(), Value,
                                    Lane & 31);
}

__HIPSHOT_AMD_BUILTIN(int, readfirstlane)(int Value) {
  unsigned Active = __hipshot::target::activeLanes();
  return __hipshot::target::shuffle(Active, Value, __builtin_ctz(Active));
}

/// Here and in ds_permute, a lane's address is four times its index.
__HIPSHOT_AMD_BUILTIN(int, ds_bpermute)(int Address, int Value) {
  return __hipshot::readActiveLane(Value, Address >> 2 & 31, 0);
}

/// Sends Value. Of those that send to one lane the last wins, and a lane that
/// is sent nothing gets 0.
__HIPSHOT_AMD_BUILTIN(int, ds_permute)(int Address, int Value) {
  unsigned Active = __hipshot::target::activeLanes(), Senders = Active;
  for (unsigned Bit = 1; Bit < 32; Bit *= 2) {
    unsigned Set = __hipshot::target::ballot(Active, Address >> 2 & Bit);
    Senders &= __hipshot::target::laneIndex() & Bit ? Set : ~Set;
  }
  int Sent = __hipshot::target::shuffle(Active, Value,
                                        31 - __builtin_clz(Senders | 1));
  return Senders ? Sent : 0;
}

__HIPSHOT_AMD_BUILTIN(int, ds_swizzle)(int Value, int Pattern) {
  unsigned Lane = __hipshot::target::laneIndex();
  return __hipshot::readActiveLane(
      Value, __hipshot::swizzleSource(Lane, Pattern & 0xFFFF), 0);
}

#define __HIPSHOT_CHECK_CONTROL                                                \
  __attribute__((diagnose_if(!__hipshot::isDppControl(Control),                \
                             "this is not a DPP control", "error")))

template <class Type>
__HIPSHOT_DEVICE
    Type __builtin_amdgcn_update_dpp(__hipshot::Converted<Type> Old, Type Value,
                                     int Control, int Rows, int Banks,
                                     bool ZeroIfNone) __HIPSHOT_CHECK_CONTROL {
  return __hipshot::moveByDpp(Old, Value, Control, Rows, Banks, ZeroIfNone);
}

template <class Type>
__HIPSHOT_DEVICE Type
__builtin_amdgcn_mov_dpp(Type Value, int Control, int Rows, int Banks,
                         bool ZeroIfNone) __HIPSHOT_CHECK_CONTROL {
  return __hipshot::moveByDpp(Value, Value, Control, Rows, Banks, ZeroIfNone);
}
#undef __HIPSHOT_CHECK_CONTROL
