// What framelab adds to the emulator's two processors. units/ defines it, and the shim sets it.
#pragma once

#include <types.h>

struct Processors {
    bool doubles_arm9_clock;
    // At twice the clock, half a cycle that the ARM9 has used and the console has yet to count.
    u32 odd_cycle;
    // The processor that went where the recompiler keeps no code, if one has. It halts there.
    const struct armcpu_t *astray;
};

extern Processors framelab_processors;

// Lets the recompiler's code run. False if the system forbids memory that is written and run.
bool framelab_allow_recompiled_code();
