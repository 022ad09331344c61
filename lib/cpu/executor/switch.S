/* SPDX-License-Identifier: MIT */
/*
 * The switch between stacks on x86-64 and AArch64. It is an ordinary call, so it saves only the registers that a callee
 * must. They go into the contexts, which lie side by side, and not onto the stacks, each of which is a miss in the TLB.
 * The floating-point mode is the host thread's, and is not switched. context.h declares the functions and the layout.
 */
#include "cpu/executor/context.h"

#ifdef HL_NATIVE_CONTEXT

        .macro  function name
        .globl  \name
        .hidden \name
        .type   \name, %function
        .p2align 4
\name:
        .cfi_startproc
#ifdef __ARM_FEATURE_BTI_DEFAULT
        hint    34                      /* bti c, since a linker's veneer arrives by an indirect branch */
#endif
        .endm

        .macro  end name
        .cfi_endproc
        .size   \name, . - \name
        .endm

        .text

#ifdef __x86_64__

        .macro  registers move
        \move   rbx, 0
        \move   rbp, 8
        \move   r12, 16
        \move   r13, 24
        \move   r14, 32
        \move   r15, 40
        \move   rsp, 48
        .endm

        .macro  save register, offset
        mov     %\register, \offset(%rdi)
        .endm

        .macro  load register, offset
        mov     \offset(%rsi), %\register
        .endm

function hl_context_switch_quickly
        pop     %rcx
        .cfi_adjust_cfa_offset -8
        .cfi_register rip, rcx
        mov     %rcx, 56(%rdi)
        registers save
        .cfi_undefined rip
        registers load
        mov     %rdx, %rax
        /*
         * A return would be predicted to go where this call came from, which is wrong whenever the next thread waits at
         * another barrier. A jump is predicted from its history, and threads take turns in long runs.
         */
        notrack jmp *56(%rsi)
end hl_context_switch_quickly

function hl_aim_registers
        lea     .Lstart(%rip), %rax
        mov     %rdx, 0(%rdi)           /* rbx */
        movq    $0, 8(%rdi)             /* rbp: the end of the chain of frames */
        mov     %rsi, 16(%rdi)          /* r12 */
        mov     %rax, 56(%rdi)
        ret
end hl_aim_registers

function hl_stack_base
        .cfi_undefined rip
.Lstart:
        mov     %rbx, %rdi
        call    *%r12
        ud2
end hl_stack_base

#else

        .macro  registers move, base
        \move   x19, x20, [\base, 0]
        \move   x21, x22, [\base, 16]
        \move   x29, x30, [\base, 32]
        \move   x9, x23, [\base, 48]
        \move   x24, x25, [\base, 64]
        \move   x26, x27, [\base, 80]
        \move   x28, x10, [\base, 96]   /* x10 only fills the pair */
        \move   d8, d9, [\base, 112]
        \move   d10, d11, [\base, 128]
        \move   d12, d13, [\base, 144]
        \move   d14, d15, [\base, 160]
        .endm

function hl_context_switch_quickly
        mov     x9, sp
        registers stp, x0
        registers ldp, x1
        mov     sp, x9
        mov     x0, x2
        ret
end hl_context_switch_quickly

function hl_aim_registers
        adr     x9, .Lstart
        stp     x1, x2, [x0, 0]         /* x19, x20 */
        stp     xzr, x9, [x0, 32]       /* x29: the end of the chain of frames; x30 */
        ret
end hl_aim_registers

function hl_stack_base
        .cfi_undefined x30
.Lstart:
        mov     x0, x20
        blr     x19
        brk     0
end hl_stack_base

#endif

#endif

/*
 * The library has a protection only if every object says so. Indirect branches can be checked. Returns cannot: the
 * stacks have no shadows, and a context holds its return address unsigned.
 */
#if defined(__CET__) && __CET__ & 1
#undef __CET__
#define __CET__ 1
#include <cet.h>
#elif defined(__ARM_FEATURE_BTI_DEFAULT)
        .section .note.gnu.property, "a"
        .p2align 3
        .word   4, 16, 5                /* the sizes of the name and of the rest; NT_GNU_PROPERTY_TYPE_0 */
        .asciz  "GNU"
        .word   0xc0000000, 4, 1, 0     /* GNU_PROPERTY_AARCH64_FEATURE_1_AND; its size; BTI; padding */
#endif

        .section .note.GNU-stack, "", %progbits
