/* A Cortex-M0 with its flash and its RAM in the usual places. The pack follows the program in flash. */
ENTRY(reset)

MEMORY {
    flash (rx) : ORIGIN = 0x00000000, LENGTH = 1024K
    ram (rw) : ORIGIN = 0x20000000, LENGTH = 128K
}

SECTIONS {
    .text : { LONG(ORIGIN(ram) + LENGTH(ram)) LONG(reset) *(.text .text.*) } > flash
    .rodata : { *(.rodata .rodata.*) . = ALIGN(4); pack_start = .; } > flash
    .data : { *(.data .data.*) } > ram
    .bss : { *(.bss .bss.*) memory_start = .; } > ram
    /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
