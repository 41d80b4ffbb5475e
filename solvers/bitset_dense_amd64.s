//go:build !purego

// The sweep of bitset_dense.go, 256 cells at a time.

#include "textflag.h"

#define AT         AX  // offset of the vector being swept
#define END        CX
#define LEVEL      DX
#define HERE       SI  // the frontier, and the same shifted by a row or a level
#define PREV_ROW   R8
#define NEXT_ROW   R9
#define PREV_LEVEL R10
#define NEXT_LEVEL R11
#define NEXT       DI
#define UNSEEN     BX
#define ROW        R12

// MOVE leaves in Y0 the frontier moved each of six ways, less the cells that would
// cross from one 64-bit lane to another.
#define MOVE \
	VMOVDQU (HERE)(AT*1), Y0;           \
	VPSRLQ  $1, Y0, Y1;                 \
	VPADDQ  Y0, Y0, Y0;                 \
	VPOR    (PREV_ROW)(AT*1), Y0, Y0;   \
	VPOR    (NEXT_ROW)(AT*1), Y1, Y1;   \
	VPOR    (PREV_LEVEL)(AT*1), Y0, Y0; \
	VPOR    (NEXT_LEVEL)(AT*1), Y1, Y1; \
	VPOR    Y1, Y0, Y0

// CARRY adds those cells.
#define CARRY \
	VMOVDQU -8(HERE)(AT*1), Y1; \
	VMOVDQU 8(HERE)(AT*1), Y2;  \
	VPSRLQ  $63, Y1, Y1;        \
	VPSLLQ  $63, Y2, Y2;        \
	VPOR    Y1, Y0, Y0;         \
	VPOR    Y2, Y0, Y0

// ENTER moves the unseen cells of Y0 to the next frontier.
#define ENTER \
	VMOVDQU (UNSEEN)(AT*1), Y1; \
	VPAND   Y1, Y0, Y2;         \
	VPANDN  Y1, Y0, Y1;         \
	VMOVDQU Y2, (NEXT)(AT*1);   \
	VMOVDQU Y1, (UNSEEN)(AT*1)

// func bitsetSweepAVX2(next, frontier, unseen []byte, row, level int)
TEXT ·bitsetSweepAVX2(SB), NOSPLIT, $0-88
	MOVQ next_base+0(FP), NEXT
	MOVQ frontier_base+24(FP), HERE
	MOVQ frontier_len+32(FP), END
	MOVQ unseen_base+48(FP), UNSEEN
	MOVQ row+72(FP), ROW
	MOVQ level+80(FP), LEVEL
	MOVQ HERE, PREV_ROW
	SUBQ ROW, PREV_ROW
	LEAQ (HERE)(ROW*1), NEXT_ROW
	MOVQ HERE, PREV_LEVEL
	SUBQ LEVEL, PREV_LEVEL
	LEAQ (HERE)(LEVEL*1), NEXT_LEVEL
	MOVQ LEVEL, AT

	// The first pass stops at the last level, and the second sweeps that level.
	SUBQ LEVEL, END
	SUBQ LEVEL, END
	CMPQ AT, END
	JEQ  crease

pass:
	// Rows of 1, 2, 4 or 8 bytes never straddle lanes.
	CMPQ  ROW, $8
	JHI   straddling
	BLSRQ ROW, R13
	JNE   straddling
	PCALIGN $32

contained:
	MOVE
	ENTER
	ADDQ $32, AT
	CMPQ AT, END
	JNE  contained
	JMP  passed

straddling:
	MOVE
	CARRY
	ENTER
	ADDQ $32, AT
	CMPQ AT, END
	JNE  straddling

passed:
	CMPQ NEXT_LEVEL, HERE
	JEQ  done

crease:
	MOVQ HERE, NEXT_LEVEL
	ADDQ LEVEL, END
	JMP  pass

done:
	VZEROUPPER
	RET
