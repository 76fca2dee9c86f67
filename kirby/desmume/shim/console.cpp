// Switching the emulator on and off, and running it. src/emulator.rs is the other side.
//
// A function that can fail gives null, or a cause that lasts until the next call.

#include <exception>

#include <GPU.h>
#include <MMU.h>
#include <NDSSystem.h>
#include <SPU.h>
#include <armcpu.h>
#include <registers.h>

#include "leftovers.h"
#include "processors.h"

volatile bool execute;

namespace {

// The emulator's own frame skipping acts a frame late, and overrules its user now and then.
struct Painter : GPUEventHandlerDefault {
    bool is_on = false;

    void DidFrameBegin(size_t, bool, size_t, u8 &) override { GPU->SetWillFrameSkip(!is_on); }
};

// Never freed: the emulator's destructors call it when the process exits.
Painter *painter;
char cause[160];

template <typename Work> const char *catching(Work work) noexcept {
    try {
        return work();
    } catch (const std::exception &exception) {
        snprintf(cause, sizeof cause, "the emulator threw %s", exception.what());
        return cause;
    } catch (...) {
        return "the emulator threw an exception";
    }
}

// Once a process: a second NDS_Init crashes, even after NDS_DeInit.
bool start() {
    // In this mode the sound channels run, and nothing is mixed.
    CommonSettings.SPU_sync_mode = ESynchMode_DualSynchAsynch;
    CommonSettings.spu_advanced = false;
    if (NDS_Init() != 0) return false;
    painter = new Painter;
    GPU->SetEventHandler(painter);
    return true;
}

// Whatever file the emulator opens as a ROM, it gets these bytes.
void insert_cartridge(const u8 *rom, size_t length) {
    STDROMReader = *MemROMReaderRead_TrueInit(const_cast<u8 *>(rom), static_cast<int>(length));
    STDROMReader.Init = [](const char *) -> void * { return &STDROMReader; };
}

void hold(u16 keys) {
    enum { A, B, SELECT, START, RIGHT, LEFT, UP, DOWN, R, L };
    const auto held = [keys](int key) { return (keys >> key & 1) != 0; };
    const bool y = false, x = false, debug = false, lid = false;
    NDS_setPad(held(RIGHT), held(LEFT), held(DOWN), held(UP), held(SELECT), held(START), held(B),
               held(A), y, x, held(L), held(R), debug, lid);
    NDS_beginProcessingInput();
    NDS_endProcessingInput();
}

// The recompiler keeps no note of the instruction that it is at.
template <int PROCNUM> u32 instruction_at(u32 address) {
    const bool is_thumb = ARMPROC.CPSR.bits.T != 0;
    return is_thumb ? _MMU_read16<PROCNUM, MMU_AT_CODE>(address)
                    : _MMU_read32<PROCNUM, MMU_AT_CODE>(address);
}

const char *why_halted() {
    if (const armcpu_t *astray = framelab_processors.astray) {
        snprintf(cause, sizeof cause,
                 "the game's %s went to 0x%08x, where the recompiler can run no code",
                 astray == &NDS_ARM9 ? "ARM9" : "ARM7", astray->instruct_adr);
        return cause;
    }
    const NDSError error = NDS_GetLastError();
    if (error.code == NDSError_SystemPoweredOff) return "the game switched the console off";
    if (error.code != NDSError_ARMUndefinedInstructionException) return "the emulator halted";
    const bool is_arm9 = error.tag == NDSErrorTag_ARM9;
    const u32 address = is_arm9 ? error.instructionAddrARM9 : error.instructionAddrARM7;
    const u32 instruction =
        is_arm9 ? instruction_at<ARMCPU_ARM9>(address) : instruction_at<ARMCPU_ARM7>(address);
    snprintf(cause, sizeof cause, "the game's %s met the undefined instruction 0x%08x at 0x%08x",
             is_arm9 ? "ARM9" : "ARM7", instruction, address);
    return cause;
}

}

extern "C" {

// Whether a load may ask for the recompiler.
bool framelab_ds_prepare_recompiler() {
#ifdef HAVE_JIT
    return framelab_allow_recompiled_code();
#else
    return false;
#endif
}

// The emulator reads `rom` until framelab_ds_unload.
const char *framelab_ds_load(const u8 *rom, size_t length, bool recompiles, bool doubles_clock) {
    return catching([=]() -> const char * {
        static const bool has_started = start();
        if (!has_started) return "the emulator could not start";
        static Leftovers untouched;
        untouched.restore();
        CommonSettings.use_jit = recompiles;
        framelab_processors = {doubles_clock, 0, nullptr};
        insert_cartridge(rom, length);
        if (NDS_LoadROM("game.nds") < 1) return "DeSmuME does not take its header for a DS game's";
        // The loader keeps quiet when the boot fails, but then this register is not set.
        const bool has_booted = MMU.ARM9_REG[REG_POSTFLG & 0xFFF] != 0;
        if (!has_booted) return "DeSmuME cannot decrypt its secure area";
        execute = true;
        return nullptr;
    });
}

void framelab_ds_unload() {
    catching([]() -> const char * {
        NDS_FreeROM();
        return nullptr;
    });
}

const char *framelab_ds_step(u16 keys, bool paints) {
    return catching([=]() -> const char * {
        if (execute) {
            painter->is_on = paints;
            hold(keys);
            NDS_exec<false>();
        }
        return execute ? nullptr : why_halted();
    });
}

}
