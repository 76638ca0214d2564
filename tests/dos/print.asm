; Ends the line and the program.
end_line:
    mov dl, 10
    mov ah, 2
    int 21h
    mov ax, 4C00h
    int 21h

; Prints AX in hexadecimal, and a space.
print:
    mov bp, ax
    mov cx, 4
.digit:
    rol bp, 4
    mov bx, bp
    and bx, 15
    mov dl, [digits + bx]
    mov ah, 2
    int 21h
    loop .digit
    mov dl, " "
    mov ah, 2
    int 21h
    ret

digits: db "0123456789ABCDEF"
