; Start-up, the ways between real and protected mode, and the interrupt handlers.
;
; The Rust program runs in 32-bit protected mode, in 4 GiB segments that begin where DOS loaded
; this file. So an offset in this file is the same in either mode. For a call to DOS, and for every
; hardware interrupt, the processor visits real mode: other drivers then work as they always did,
; and each of our own handlers is needed only once. `src/pc/stub.rs` is the other side of this file.

STACK_BYTES equ 16384
VECTORS     equ 78h             ; up to the last of the second interrupt controller
TONES       equ 128
KEYS        equ 64
HANDOVER    equ 128
TIC_DIVISOR equ 17045
RING_BYTES  equ 1024

CODE32 equ 8
DATA32 equ 16
CODE16 equ 24
DATA16 equ 32

extern main, fault, zeroed_start, program_end
global start, call_interrupt, call_xms, port_in, port_out, wait_for_interrupt
global replace_program, begin, handover, bios_keyboard, first_mode, has_played
global on_timer, on_key, on_break, on_disk_fault
global load_segment, prefix_segment, registers, stack_bottom
global needs, xms_driver, xms_block
global adlib_write, dma_ring, timer_clock, timer_divisor, timer_task, task_state, task_periods
global tics, bios_timer, tones, next_tone, keys, keys_pressed

section .stub progbits alloc exec write align=16

; Until it is known that there is a 386, only what an 8086 has.
bits 16
cpu 8086
start:
    mov [cs:prefix_segment], ds
    mov bp, [2]                 ; the first paragraph that is not ours
    mov ax, cs
    mov ds, ax
    mov ss, ax
    mov sp, real_stack_top
    mov [load_segment], ax
    mov [real_return + 2], ax

    ; The top four flags are stuck on in an 8086, and stuck off in a 286.
    mov dx, too_old
    pushf
    pop cx
    mov ax, 7000h
    push ax
    popf
    pushf
    pop ax
    push cx
    popf
    and ax, 0F000h
    cmp ax, 7000h
    je .is_386
    ; A memory manager may keep the two of the privilege level to itself.
    and ax, 0C000h
    cmp ax, 4000h
    je .is_386
.refuse:
    mov ah, 9
    int 21h
    mov ax, 4C01h
    int 21h

cpu 386
.is_386:
    mov dx, managed
    smsw ax
    test al, 1
    jnz .refuse
    mov dx, no_room
    sub bp, [load_segment]
    movzx eax, bp
    shl eax, 4
    cmp eax, [memory_wanted]
    jb .refuse

    movzx eax, word [load_segment]
    shl eax, 4
    add [gdt_register + 2], eax
    add [idt_register + 2], eax
    mov bx, gdt + CODE32
.base:
    or [bx + 2], eax
    add bx, 8
    cmp bx, gdt_end
    jb .base
    jmp to_protected            ; which returns to `begin`

; In protected mode, with interrupts off: calls the real-mode routine at BP. It keeps only ESP.
bits 32
visit:
    mov [protected_stack], esp
    jmp CODE16:.in_16_bits
bits 16
.in_16_bits:
    mov ax, DATA16              ; real mode keeps these segments' limits, so they must be 64 KiB
    mov ds, ax
    mov es, ax
    mov ss, ax
    mov eax, cr0
    and al, ~1
    mov cr0, eax
    jmp far [real_return]
in_real_mode:
    mov ax, cs
    mov ds, ax
    mov es, ax
    mov ss, ax
    mov esp, real_stack_top
    lidt [real_idt_register]
    call bp
; A driver may have used protected mode itself, so both tables are loaded each time.
to_protected:
    cli
    o32 lgdt [cs:gdt_register]
    o32 lidt [cs:idt_register]
    push word 0                 ; among the flags, this clears those of direction and nested task
    popf
    mov eax, cr0
    or al, 1
    mov cr0, eax
    jmp CODE32:.in_32_bits
bits 32
.in_32_bits:
    mov ax, DATA32
    mov ds, ax
    mov es, ax
    mov ss, ax
    mov esp, [protected_stack]
    ret

; Copies another build of the program over all that follows the stub, and starts it.
replace_program:
    cli
    mov esi, [esp + 4]
    mov ecx, [esp + 8]
    mov edi, begin
    rep movsd
    jmp begin

; Calls the handler of interrupt BL as the processor would, with DI as the way to its vector.
bits 16
find_handler:
    xor ax, ax
    mov es, ax
    movzx di, bl
    shl di, 2
    ret

reflect:
    call find_handler
    pushf
    call far [es:di]
    ret

call_with_registers:
    call find_handler
    mov eax, [es:di]
    mov [handler], eax
    sti
    pushf
    cli
    mov ax, [registers]
    mov bx, [registers + 2]
    mov cx, [registers + 4]
    mov dx, [registers + 6]
    mov di, [registers + 8]
    mov es, [registers + 10]
    mov ds, [registers + 12]
    call far [cs:handler]
keep_registers:
    mov [cs:registers], ax
    mov [cs:registers + 2], bx
    mov [cs:registers + 4], cx
    mov [cs:registers + 6], dx
    mov [cs:registers + 10], es
    pushf
    pop word [cs:registers + 14]
    ret

call_xms_driver:
    sti
    mov ax, [registers]
    mov dx, [registers + 6]
    call far [xms_driver]
    jmp keep_registers

bits 32
call_xms:
    pushad
    mov bp, call_xms_driver
    jmp call_interrupt.visit

call_interrupt:
    pushad
    mov bl, [esp + 36]
    mov bp, call_with_registers
.visit:
    cli
    call visit
    sti
    popad
    ret

port_in:
    mov edx, [esp + 4]
    xor eax, eax
    in al, dx
    ret

port_out:
    mov edx, [esp + 4]
    mov al, [esp + 8]
    out dx, al
    ret

; An OPL2 needs 3.3 microseconds after an address and 23 after a value. Reads take that long on any PC.
adlib_write:
    mov dx, 388h
    mov al, [esp + 4]
    out dx, al
    times 6 in al, dx
    inc edx
    mov al, [esp + 8]
    out dx, al
    dec edx
    times 35 in al, dx
    ret

wait_for_interrupt:
    hlt
    ret

; Counts a period of the timer, whose length is in EAX. The result is above zero unless a tic is due.
%macro COUNT_PERIOD 1
    inc dword [%1:task_periods]
    add [%1:timer_clock], eax
    sub [%1:until_tic], ax
%endmacro

; The BIOS gives the first controller's interrupts the vectors 8 to 15, which are also those of
; some faults. The controller knows which it is.
on_vector:
    pushad
    mov ebx, [esp + 32]
    cmp bl, 70h
    jae .reflect
    cmp bl, 2                   ; the interrupt that cannot be masked
    je .reflect
    lea ecx, [ebx - 8]
    cmp ecx, 8
    jae .fault
    mov al, 0Bh
    out 20h, al
    in al, 20h
    mov ah, al
    mov al, 0Ah
    out 20h, al
    shr ah, cl
    test ah, 1
    jnz .hardware
    cmp bl, 15                  ; what the controller sends when a request has gone away
    je .done
.fault:
    mov eax, [esp + 36]
    jmp on_fault
.hardware:
    ; Between two tics the timer's handler only counts, which is quicker done here.
    cmp bl, 8
    jne .reflect
    mov eax, [timer_divisor]
    cmp [until_tic], ax
    jle .reflect
    COUNT_PERIOD ds
    mov al, 20h
    out 20h, al
    jmp .task
.reflect:
    mov bp, reflect
    call visit
.task:
    ; The timer's task runs with interrupts on. It is taken out meanwhile, so that it cannot run within itself.
    mov ebx, [timer_task]
    test ebx, ebx
    jz .done
    xor eax, eax
    mov [timer_task], eax
    xchg eax, [task_periods]
    push eax
    push dword [task_state]
    sti
    call ebx
    cli
    add esp, 8
    mov [timer_task], ebx
.done:
    popad
    add esp, 4
    iretd

%define IS_USED(vector) ((vector) < 16 || (vector) >= 70h)

%assign vector 0
%rep VECTORS
    %if IS_USED(vector)
        gate_ %+ vector:
        push vector
        jmp on_vector
    %endif
    %assign vector vector + 1
%endrep

; Seventy times a second, counts a tic and gives the speaker its next tone. With a task it comes more often.
bits 16
on_timer:
    push eax
    mov eax, [cs:timer_divisor]
    COUNT_PERIOD cs
    jg .acknowledge
    add word [cs:until_tic], TIC_DIVISOR
    inc dword [cs:tics]

    ; The task cannot run while DOS has the processor, and the card would play its ring over and over.
    cmp dword [cs:task_periods], 8
    jb .ring_is_fresh
    cmp dword [cs:dma_ring], 0
    je .ring_is_fresh
    push es
    push di
    push cx
    les di, [cs:dma_ring]
    mov cx, RING_BYTES / 2
    mov ax, 8080h
    cld
    rep stosw
    pop cx
    pop di
    pop es
.ring_is_fresh:

    push si
    mov si, [cs:next_tone]
    mov si, [cs:tones + si]
    test si, si
    jz .end_of_tones
    add word [cs:next_tone], 2
.end_of_tones:
    in al, 61h
    and al, ~3
    cmp si, 1                   ; a rest
    jbe .sound
    or al, 3
    xchg ax, si
    out 42h, al
    mov al, ah
    out 42h, al
    xchg ax, si
.sound:
    out 61h, al
    pop si
    ; The BIOS still gets its 18.2 a second, or DOS would lose track of time.
    add word [cs:bios_phase], TIC_DIVISOR
    jc .bios
.acknowledge:
    mov al, 20h
    out 20h, al
    pop eax
    iret
.bios:
    pop eax
    jmp far [cs:bios_timer]

; Puts a byte from the keyboard in the ring.
on_key:
    push ax
    push bx
    in al, 60h
    mov bx, [cs:keys_pressed]
    and bx, KEYS - 1
    mov [cs:keys + bx], al
    inc word [cs:keys_pressed]
    mov al, 20h
    out 20h, al
    pop bx
    pop ax
    iret

; In place of "Abort, Retry, Fail?", which nobody could read or answer, the call fails.
on_disk_fault:
    mov al, 3
on_break:
    iret

align 8
gdt:
    dq 0
    dq 00CF9A000000FFFFh        ; CODE32
    dq 00CF92000000FFFFh        ; DATA32
    dq 00009A000000FFFFh        ; CODE16
    dq 000092000000FFFFh        ; DATA16
gdt_end:

idt:
%assign vector 0
%rep VECTORS
    %if IS_USED(vector)
        dw gate_ %+ vector, CODE32, 8E00h, 0
    %else
        dq 0
    %endif
    %assign vector vector + 1
%endrep

gdt_register:       dw gdt_end - gdt - 1
                    dd gdt
idt_register:       dw 8 * VECTORS - 1
                    dd idt
real_idt_register:  dw 3FFh
                    dd 0

align 4
real_return:        dw in_real_mode, 0
protected_stack:    dd first_return
first_return:       dd begin
handler:            dd 0
tics:               dd 0
timer_clock:        dd 0
timer_divisor:      dd 0
timer_task:         dd 0
task_state:         dd 0
task_periods:       dd 0
dma_ring:           dd 0
bios_timer:         dd 0
bios_keyboard:      dd 0
xms_driver:         dd 0
xms_block:          dd 0, 0
needs:              dd 0, 0     ; the build fills these in
handover:           times HANDOVER db 0
registers:          times 8 dw 0
load_segment:       dw 0
prefix_segment:     dw 0
until_tic:          dw TIC_DIVISOR
bios_phase:         dw 0
keys_pressed:       dw 0
next_tone:          dw 0        ; in bytes
tones:              times TONES dw 0
first_mode:         db 0
has_played:         db 0
keys:               times KEYS db 0

; The stack does not grow so far until these messages are of no more use.
real_stack_bottom:
too_old: db "MODE13 needs a 386 or a later processor.", 13, 10, "$"
managed: db "MODE13 cannot run under JEMMEX, EMM386, QEMM or Windows.", 13, 10
         db "Start DOS with HIMEM alone. In the boot menu of FreeDOS, that is Safe Mode.", 13, 10, "$"
no_room: db "MODE13 needs more conventional memory than is free.", 13, 10, "$"
         times 1536 - ($ - real_stack_bottom) db 0
real_stack_top:

; All that the stub needs to know of the build that follows it.
section .entry progbits alloc exec align=16
bits 32
begin:
    mov edi, zeroed_start
    mov ecx, [memory_wanted]
    sub ecx, edi
    xor eax, eax
    rep stosb
    mov esp, stack_top
    sti
    call main

on_fault:
    mov esp, stack_top
    push eax
    push ebx
    sti
    call fault

memory_wanted:      dd program_end

section .stack nobits alloc write align=16
stack_bottom:       resb STACK_BYTES
stack_top:
