; DOSBox can be neither a 286 nor under a memory manager. So this runs MODE13.EXE one instruction at
; a time, and changes what PUSHF gives (`PRETEND 286`) or what SMSW AX gives (`PRETEND V86`).
org 100h
    mov sp, stack_top
    mov ah, 4Ah                 ; keep 4 KiB
    mov bx, 100h
    int 21h
    mov ax, 2501h
    mov dx, step
    int 21h
    mov [block + 4], cs
    mov ax, 4B01h               ; load, but do not start
    mov dx, program
    mov bx, block
    int 21h
    mov ah, 62h
    int 21h
    mov ds, bx
    mov es, bx
    mov word [0Ah], ended
    mov [0Ch], cs
    lss sp, [cs:block + 14]
    push word 0300h             ; the flags, with that of the trap
    push dword [cs:block + 18]
    iret

ended:
    mov ah, 4Dh
    int 21h
    mov ah, 4Ch
    int 21h

step:
    push bp
    mov bp, sp
    cmp byte [cs:82h], "2"
    jne .managed
    cmp byte [cs:last], 9Ch
    jne .next
    and word [bp + 8], 0FFFh
    jmp .next
.managed:
    cmp word [cs:last], 010Fh
    jne .next
    or al, 1
.next:
    push ds
    push si
    lds si, [bp + 2]
    mov si, [si]
    mov [cs:last], si
    pop si
    pop ds
    or word [bp + 6], 0100h
    pop bp
    iret

last:       dw 0
program:    db "MODE13.EXE", 0
tail:       db 0, 13
block:      dw 0, tail, 0, 5Ch, 0, 6Ch, 0, 0, 0, 0, 0
            times 256 db 0
stack_top:
