/* Addresses are offsets from where DOS loads the program. The stub comes first, since real mode
   reaches only 64 KiB from there. */
ENTRY(start)

SECTIONS {
    .stub 0 : { KEEP(*(.stub)) }
    .text : { *(.text .text.*) }
    .data : { *(.rodata .rodata.* .data .data.*) }
    .bss (NOLOAD) : { zeroed_start = .; *(.stack) *(.bss .bss.*) . = ALIGN(16); program_end = .; }
    /DISCARD/ : { *(.eh_frame .comment .note .note.*) }
}
