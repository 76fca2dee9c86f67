// The recompiler, which turns the game's code into x86-64 code.
#include <sys/mman.h>

#include "processors.h"

// It would make its buffer executable as every process starts, and abort where that is forbidden.
#define mprotect(...) 0
#include <arm_jit.cpp>
#undef mprotect

bool framelab_allow_recompiled_code() {
#ifdef HAVE_STATIC_CODE_BUFFER
    return mprotect(scratchpad, sizeof scratchpad, PROT_READ | PROT_WRITE | PROT_EXEC) == 0;
#else
    return true;
#endif
}
