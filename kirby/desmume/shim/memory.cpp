// Where the emulator keeps the console's memories. src/emulator.rs is the other side.

#include <GPU.h>
#include <MMU.h>

// One 2D engine's sprites. src/sprites/memory.rs has the same fields, with the length of each.
struct SpriteMemory {
    const u8 *objects;
    const u8 *palette;
    const u8 *extended_palettes;
    const u8 *page_table;
    const u8 *pages;
    u32 display_control;
};

extern "C" {

u8 *framelab_ds_main_ram() { return MMU.MAIN_MEM; }

SpriteMemory framelab_ds_sprites(bool is_top) {
    const bool main_is_on_top = nds.power1.dispswap != 0;
    const int engine = is_top == main_is_on_top ? GPUEngineID_Main : GPUEngineID_Sub;
    // The second engine has no choice of boundary for bitmaps, and ignores that bit.
    const u32 ignored = engine == GPUEngineID_Sub ? 1 << 22 : 0;
    return {
        MMU.ARM9_OAM + engine * 0x400,
        MMU.ARM9_VMEM + engine * 0x400 + 0x200,
        MMU.ObjExtPal[engine][0],
        vram_arm9_map + (engine == GPUEngineID_Main ? VRAM_PAGE_AOBJ : VRAM_PAGE_BOBJ),
        MMU.ARM9_LCD,
        T1ReadLong(MMU.ARM9_REG, engine * 0x1000) & ~ignored,
    };
}

const u16 *framelab_ds_screen(bool is_top) {
    return GPU->GetDisplayInfo().nativeBuffer16[is_top ? NDSDisplayID_Main : NDSDisplayID_Touch];
}

// A write by the ARM9, with which tests set a scene.
void framelab_ds_write(u32 address, u16 value) { _MMU_write16<ARMCPU_ARM9>(address, value); }

}
