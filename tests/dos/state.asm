; Prints in hexadecimal what a game must leave as it found it: the vectors of the timer and of the
; keyboard, the video mode, and the BIOS's ticks in 70 frames of the monitor. Last is its clock.
org 100h
    xor ax, ax
    mov es, ax
    mov si, 8 * 4
.vectors:
    es lodsw
    call print
    cmp si, 10 * 4
    jb .vectors
    mov ah, 0Fh
    int 10h
    call print

    mov bx, [es:46Ch]
    mov cx, 70
    mov dx, 3DAh
.in_retrace:
    in al, dx
    test al, 8
    jnz .in_retrace
.in_picture:
    in al, dx
    test al, 8
    jz .in_picture
    loop .in_retrace
    mov ax, [es:46Ch]
    sub ax, bx
    call print
    mov ax, [es:46Ch]
    call print
    jmp end_line

%include "print.asm"
