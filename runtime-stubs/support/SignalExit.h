// For programs that call exit from a signal handler. POSIX does not allow that,
// but it is common, and a program that launches kernels spends much of its time
// where it would hang: holding a lock of ours, of a driver's or of malloc's.
#pragma once

namespace hipshot {

bool isInSignalHandler();

/// Call as the exit begins. If the signal interrupted malloc, the first exit
/// handler to free memory would wait for ever. The program then flushes its
/// streams and ends with its status, without the handlers.
void guardExitAgainstLockedHeap();

} // namespace hipshot
