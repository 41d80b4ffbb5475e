//go:build !purego

// The sweep of bitset_dense.go, 256 or 512 cells at a time. Each stream of bytes has its own
// pointer, because an indexed operand makes a VPOR cost two micro-operations.

#include "go_asm.h"
#include "textflag.h"

#define HERE       SI  // the last frontier, and the same shifted by a row or a level
#define PREV_ROW   R8
#define NEXT_ROW   R9
#define PREV_LEVEL R10
#define NEXT_LEVEL R11
#define NEXT       DI  // the new frontier
#define UNSEEN     BX
#define LEFT       CX  // bytes to sweep
#define ROW        R12

#define SLICE_SIZE 24

// MOVE leaves in Y0 the frontier moved each of six ways, less the cells that would
// cross from one 64-bit lane to another.
#define MOVE(at) \
	VMOVDQU at(HERE), Y0;           \
	VPSRLQ  $1, Y0, Y1;             \
	VPADDQ  Y0, Y0, Y0;             \
	VPOR    at(PREV_ROW), Y0, Y0;   \
	VPOR    at(NEXT_ROW), Y1, Y1;   \
	VPOR    at(PREV_LEVEL), Y0, Y0; \
	VPOR    at(NEXT_LEVEL), Y1, Y1; \
	VPOR    Y1, Y0, Y0

// CARRY adds those cells.
#define CARRY \
	VMOVDQU -8(HERE), Y1; \
	VMOVDQU 8(HERE), Y2;  \
	VPSRLQ  $63, Y1, Y1;  \
	VPSLLQ  $63, Y2, Y2;  \
	VPOR    Y1, Y0, Y0;   \
	VPOR    Y2, Y0, Y0

// ENTER moves the unseen cells of Y0 to the new frontier.
#define ENTER(at) \
	VMOVDQU at(UNSEEN), Y1; \
	VPAND   Y1, Y0, Y2;     \
	VPANDN  Y1, Y0, Y1;     \
	VMOVDQU Y2, at(NEXT);   \
	VMOVDQU Y1, at(UNSEEN)

// ADVANCE steps every pointer, and sets the zero flag at the end.
#define ADVANCE(bytes) \
	ADDQ bytes, HERE;       \
	ADDQ bytes, PREV_ROW;   \
	ADDQ bytes, NEXT_ROW;   \
	ADDQ bytes, PREV_LEVEL; \
	ADDQ bytes, NEXT_LEVEL; \
	ADDQ bytes, NEXT;       \
	ADDQ bytes, UNSEEN;     \
	SUBQ bytes, LEFT

// POINT sets the pointers, given the *bitsetDense in R13, the offset in DX and the stride in NEXT_LEVEL.
#define POINT \
	MOVQ   bitsetDense_row(R13), ROW;                \
	IMUL3Q $SLICE_SIZE, bitsetDense_colour(R13), AX; \
	MOVQ   bitsetDense_frontier(R13)(AX*1), NEXT;    \
	MOVQ   bitsetDense_unseen(R13)(AX*1), UNSEEN;    \
	XORQ   $SLICE_SIZE, AX;                          \
	MOVQ   bitsetDense_frontier(R13)(AX*1), HERE;    \
	ADDQ   DX, NEXT;                                 \
	ADDQ   DX, UNSEEN;                               \
	ADDQ   DX, HERE;                                 \
	ADDQ   HERE, NEXT_LEVEL;                         \
	MOVQ   HERE, PREV_LEVEL;                         \
	SUBQ   bitsetDense_level(R13), PREV_LEVEL;       \
	LEAQ   (HERE)(ROW*1), NEXT_ROW;                  \
	MOVQ   HERE, PREV_ROW;                           \
	SUBQ   ROW, PREV_ROW

// func bitsetSweepAVX2(s *bitsetDense, at, n, toNextLevel int)
TEXT ·bitsetSweepAVX2(SB), NOSPLIT, $0-32
	MOVQ   s+0(FP), R13
	MOVQ   at+8(FP), DX
	MOVQ   n+16(FP), LEFT
	MOVQ   toNextLevel+24(FP), NEXT_LEVEL
	POINT
	TESTQ  LEFT, LEFT
	JEQ    done

	// Rows of 1, 2, 4 or 8 bytes never straddle lanes, and need no carry.
	CMPQ  ROW, $8
	JHI   oneVector
	BLSRQ ROW, AX
	JNE   oneVector
	PCALIGN $32

fourVectors:
	CMPQ LEFT, $128
	JLT  oneVector
	MOVE(0)
	ENTER(0)
	MOVE(32)
	ENTER(32)
	MOVE(64)
	ENTER(64)
	MOVE(96)
	ENTER(96)
	ADVANCE($128)
	JNE  fourVectors
	JMP  done

oneVector:
	MOVE(0)
	CARRY
	ENTER(0)
	ADVANCE($32)
	JNE oneVector

done:
	VZEROUPPER
	RET

// These are the truth tables of VPTERNLOGQ for a|b|c and (a|b)&c, where a is the destination.
#define ANY        $0xfe
#define EITHER_AND $0xa8

// WIDE_MOVE is MOVE, with the result in Z0|Z1.
#define WIDE_MOVE \
	VMOVDQU64  (HERE), Z0;              \
	VMOVDQU64  (PREV_LEVEL), Z2;        \
	VMOVDQU64  (NEXT_LEVEL), Z3;        \
	VPSRLQ     $1, Z0, Z1;              \
	VPADDQ     Z0, Z0, Z0;              \
	VPTERNLOGQ ANY, (PREV_ROW), Z2, Z0; \
	VPTERNLOGQ ANY, (NEXT_ROW), Z3, Z1

#define WIDE_ENTER \
	VMOVDQU64  (UNSEEN), Z2;           \
	VPTERNLOGQ EITHER_AND, Z2, Z1, Z0; \
	VPXORQ     Z0, Z2, Z2;             \
	VMOVDQU64  Z0, (NEXT);             \
	VMOVDQU64  Z2, (UNSEEN)

// func bitsetSweepPairsAVX512(s *bitsetDense, at, n, toNextLevel int)
TEXT ·bitsetSweepPairsAVX512(SB), NOSPLIT, $0-32
	MOVQ   s+0(FP), R13
	MOVQ   at+8(FP), DX
	MOVQ   n+16(FP), LEFT
	MOVQ   toNextLevel+24(FP), NEXT_LEVEL
	POINT
	CMPQ   ROW, $8
	JHI    carrying
	BLSRQ  ROW, AX
	JNE    carrying

withinLanes:
	WIDE_MOVE
	WIDE_ENTER
	ADVANCE($64)
	JNE withinLanes
	VZEROUPPER
	RET

carrying:
	WIDE_MOVE
	VPSRLQ     $63, -8(HERE), Z2
	VPSLLQ     $63, 8(HERE), Z3
	VPTERNLOGQ ANY, Z3, Z2, Z0
	WIDE_ENTER
	ADVANCE($64)
	JNE        carrying
	VZEROUPPER
	RET
