// Stands for a library, when its folder is given with -isystem.
#pragma once

/// Each turn fetches the next value, even the last turn.
inline __device__ int sumAhead(const int *Values, int Count) {
  int Sum = 0;
  for (int Index = 0, Next = Values[0]; Index != Count; Next = Values[++Index])
    Sum += Next;
  return Sum;
}

inline __device__ int twice(const int *Value) { return 2 * *Value; }
