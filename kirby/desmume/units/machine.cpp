// The scheduler, the bus and the processors' cores, where a frame's time goes.
#include <MMU.cpp>
#include <armcpu.h>

#include "processors.h"

Processors framelab_processors;

// Runs an instruction or a recompiled block, and gives the cycles that the console counts for it.
template <int PROCNUM, bool RECOMPILES = false> static FORCEINLINE u32 run_processor() {
    Processors &processors = framelab_processors;
#ifdef HAVE_JIT
    // The emulator checks this only after it has followed the null pointer.
    if (RECOMPILES && !JIT_MAPPED(ARMPROC.instruct_adr & 0x0FFFFFFF, PROCNUM)) {
        processors.astray = &ARMPROC;
        execute = false;
        return 1;
    }
    const u32 cycles = armcpu_exec<PROCNUM, RECOMPILES>();
#else
    const u32 cycles = armcpu_exec<PROCNUM>();
#endif
    if (PROCNUM != ARMCPU_ARM9 || !processors.doubles_arm9_clock) return cycles;
    const u32 halves = cycles + processors.odd_cycle;
    processors.odd_cycle = halves % 2;
    return halves / 2;
}

// The emulator has no setting for a clock, so its scheduler runs the processors through ours.
#define armcpu_exec run_processor
#include <NDSSystem.cpp>
#undef armcpu_exec

#include <armcpu.cpp>
#include <bios.cpp>
#include <cp15.cpp>
#include <FIFO.cpp>
