/* SPDX-License-Identifier: MIT */
/*
 * The switch between stacks on x86-64 and AArch64. It is an ordinary call, so it saves only the registers that a callee
 * must. The floating-point mode is the host thread's, and is not switched.
 *
 *   uint64_t hl_swap_stacks(void **from, void **to, uint64_t value);
 *   void *hl_prepare_stack(void *top, void (*function)(struct hl_stack *), struct hl_stack *stack);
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
        .endm

        .macro  end name
        .cfi_endproc
        .size   \name, . - \name
        .endm

        .text

#ifdef __x86_64__

function hl_swap_stacks
        .irp    register, rbp, rbx, r12, r13, r14, r15
        push    %\register
        .cfi_adjust_cfa_offset 8
        .cfi_rel_offset \register, 0
        .endr
        mov     %rsp, (%rdi)
        mov     (%rsi), %rsp
        mov     %rdx, %rax
        .irp    register, r15, r14, r13, r12, rbx, rbp
        pop     %\register
        .cfi_adjust_cfa_offset -8
        .cfi_restore \register
        .endr
        /*
         * A return would be predicted to go where this call came from, which is wrong whenever the next thread waits at
         * another barrier. A jump is predicted from its history, and threads take turns in long runs.
         */
        pop     %rcx
        .cfi_adjust_cfa_offset -8
        .cfi_register rip, rcx
        notrack jmp *%rcx
end hl_swap_stacks

function hl_prepare_stack
        and     $-16, %rdi
        lea     -56(%rdi), %rax
        lea     .Lstart(%rip), %rcx
        mov     %rsi, 16(%rax)          /* r13 */
        mov     %rdx, 24(%rax)          /* r12 */
        movq    $0, 40(%rax)            /* rbp: the end of the chain of frames */
        mov     %rcx, 48(%rax)
        ret
end hl_prepare_stack

function hl_stack_base
        .cfi_undefined rip
.Lstart:
        mov     %r12, %rdi
        call    *%r13
        ud2
end hl_stack_base

/* Indirect-branch tracking can stay on. A shadow stack cannot, so this note does not offer one. */
#if defined(__CET__) && __CET__ & 1
#undef __CET__
#define __CET__ 1
#include <cet.h>
#endif

#else

        .macro  registers op
        \op     x19, x20, [sp, 0]
        \op     x21, x22, [sp, 16]
        \op     x23, x24, [sp, 32]
        \op     x25, x26, [sp, 48]
        \op     x27, x28, [sp, 64]
        \op     x29, x30, [sp, 80]
        \op     d8, d9, [sp, 96]
        \op     d10, d11, [sp, 112]
        \op     d12, d13, [sp, 128]
        \op     d14, d15, [sp, 144]
        .endm

function hl_swap_stacks
        sub     sp, sp, 160
        .cfi_adjust_cfa_offset 160
        registers stp
        mov     x9, sp
        str     x9, [x0]
        ldr     x9, [x1]
        mov     sp, x9
        registers ldp
        add     sp, sp, 160
        .cfi_adjust_cfa_offset -160
        mov     x0, x2
        ret
end hl_swap_stacks

function hl_prepare_stack
        and     x0, x0, -16
        sub     x0, x0, 160
        adr     x9, .Lstart
        stp     x1, x2, [x0, 0]         /* x19, x20 */
        stp     xzr, x9, [x0, 80]       /* x29: the end of the chain of frames; x30 */
        ret
end hl_prepare_stack

function hl_stack_base
        .cfi_undefined x30
.Lstart:
        mov     x0, x20
        blr     x19
        brk     0
end hl_stack_base

#endif

#endif

        .section .note.GNU-stack, "", %progbits
