// What every program of the preset `sanitize` tells the sanitizers, however it is started.

// LLVM's allocator is inline. Our copy poisons each new slab, and the copies in the installed
// libraries, which are not instrumented, then hand out its bytes without lifting the poison.
extern "C" const char* __asan_default_options() { return "allow_user_poisoning=0"; }

extern "C" const char* __ubsan_default_options() { return "print_stacktrace=1"; }
