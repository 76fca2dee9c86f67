/* The whole .nds file, placed so that the ARM9's code is at the address that it runs from. The
   ARM7's code runs anywhere. src/header.rs gives the same layout to the console. */
ENTRY(start_arm9)

SECTIONS {
    .header 0x01FFFE00 : { KEEP(*(.header)) }
    /* Zeroed variables are in the file too, so that no start-up code has to clear them. */
    .arm9 0x02000000 : { KEEP(*(.start_arm9)) *(.text*) *(.rodata*) *(.data*) *(.bss*) }
    .arm7 0x0201FC00 : { KEEP(*(.start_arm7)) . = ALIGN(0x200); }
    /DISCARD/ : { *(.ARM.exidx*) }
}
