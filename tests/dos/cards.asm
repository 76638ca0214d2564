; Prints in hexadecimal what a game must leave as it found it: the masks of both interrupt controllers,
; the AdLib's status, whether the Sound Blaster's speaker is on, and how far DMA channel 1 moves in a while.
org 100h
    in al, 0A1h
    mov ah, al
    in al, 21h
    call print
    mov dx, 388h
    in al, dx
    xor ah, ah
    call print

    mov dx, 22Ch
    mov al, 0D8h
    out dx, al
    mov dl, 2Ah
    in al, dx
    xor ah, ah
    call print

    call count
    mov si, ax
    xor cx, cx
    loop $
    call count
    sub ax, si
    call print
    jmp end_line

count:
    out 0Ch, al
    in al, 3
    mov ah, al
    in al, 3
    ret

%include "print.asm"
