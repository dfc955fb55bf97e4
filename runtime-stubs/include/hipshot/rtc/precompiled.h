// The main file of hiprtc's precompiled header. The command line includes all
// that goes into it, but Clang needs a file that stays in one place.
