; Prints in hexadecimal what the XMS driver says: whether A20 is on, the largest free block in KiB, and
; all that is free.
org 100h
    mov ax, 4310h
    int 2Fh
    push es
    push bx
    mov si, sp
    mov ah, 7
    call far [si]
    call print
    mov ah, 8
    call far [si]
    push dx
    call print
    pop ax
    call print
    jmp end_line

%include "print.asm"
