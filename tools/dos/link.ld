/* Addresses are offsets from where DOS loads the program. The stub comes first, since real mode
   reaches only 64 KiB from there. It is the same in both builds, and stays when one replaces the other. */
ENTRY(start)

SECTIONS {
    .stub 0 : { KEEP(*(.stub)) }
    .entry : { KEEP(*(.entry)) }
    /* The build puts the lists of functions in place of these two comments. */
    overlay_start = .;
    OVERLAY overlay_start : {
        .loading { /* LOADING */ }
        .playing { /* PLAYING */ }
    }
    overlay_end = .;
    .text : { *(.text .text.*) }
    .data : { *(.rodata .rodata.* .data .data.*) image_end = .; }
    .bss (NOLOAD) : { zeroed_start = .; *(.stack) *(.bss .bss.*) . = ALIGN(16); program_end = .; }
    /DISCARD/ : { *(.eh_frame .eh_frame_hdr .comment .note .note.*) }
}
