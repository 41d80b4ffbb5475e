//go:build !purego

// The walk of bitset_sparse.go. Which way a corridor turns next cannot be predicted,
// and a wrong guess costs more than a whole step. So this code chooses with conditional
// moves, which the Go compiler will not use to form an address, and it keeps a frontier
// of one part in registers.

#include "funcdata.h"
#include "go_asm.h"
#include "textflag.h"

#define S          R15 // the *bitsetSparse
#define PREV_ROW   R8  // strides, in words
#define NEXT_ROW   R9
#define PREV_LEVEL R10
#define NEXT_LEVEL R11
#define CELLS      BX  // the part being moved
#define AT         DX  // its word in unseen
#define OTHERS     R14 // ^CELLS, for ANDN
#define TMP        R13

// While moving a list:
#define WORD       AX
#define PART       SI
#define PARTS_END  R12
#define OUT        DI // where the next frontier's next part goes

// While moving one part:
#define EXIT_AT    AX
#define MINUTES    SI
#define STRIDE     R12
#define FOUND      DI

// While moving it along a row:
#define LEAP_AT    R12 // the minute
#define UP         R12
#define DOWN       R14

// SIDEWAYS puts in TMP the cells to the left and right of CELLS.
#define SIDEWAYS \
	LEAQ (CELLS)(CELLS*1), TMP; \
	MOVQ CELLS, CX;             \
	SHRQ $1, CX;                \
	ORQ  CX, TMP

// ENTER takes the cells in CX out of the word at the given index and address. It always
// writes them to the next frontier, but keeps the part only if the zero flag is clear.
#define ENTER(word, address) \
	MOVQ    CX, bitsetPart_cells(OUT);  \
	LEAQ    word, TMP;                  \
	MOVQ    TMP, bitsetPart_word(OUT);  \
	LEAQ    bitsetPart__size(OUT), TMP; \
	CMOVQNE TMP, OUT;                   \
	XORQ    CX, address

// CROSS moves CELLS to another row or level.
#define CROSS(stride) \
	ANDNQ (AT)(stride*8), OTHERS, CX; \
	ENTER((WORD)(stride*1), (AT)(stride*8))

// PROBE notes the stride if CELLS can move by it, and adds the cells that can to FOUND.
#define PROBE(stride) \
	ANDNQ   (AT)(stride*8), OTHERS, CX; \
	CMOVQNE stride, STRIDE;             \
	ADDQ    CX, FOUND

#define EXIT_WORD  (bitsetSparse_exit+bitsetPart_word)(S)
#define EXIT_CELLS (bitsetSparse_exit+bitsetPart_cells)(S)

// func bitsetWalkBMI(s *bitsetSparse)
TEXT ·bitsetWalkBMI(SB), NOSPLIT, $40-8
	NO_LOCAL_POINTERS
	MOVQ s+0(FP), S
	MOVQ bitsetSparse_row(S), NEXT_ROW
	MOVQ bitsetSparse_level(S), NEXT_LEVEL
	MOVQ NEXT_ROW, PREV_ROW
	NEGQ PREV_ROW
	MOVQ NEXT_LEVEL, PREV_LEVEL
	NEGQ PREV_LEVEL

	// Until the return, the frontier runs from PART to OUT, and indices are addresses.
	IMUL3Q $bitsetPart__size, bitsetSparse_spare(S), CX
	ADDQ   bitsetSparse_parts(S), CX
	MOVQ   CX, spare-8(SP)
	IMUL3Q $bitsetPart__size, bitsetSparse_head(S), PART
	ADDQ   bitsetSparse_parts(S), PART
	MOVQ   PART, head-16(SP)
	IMUL3Q $bitsetPart__size, bitsetSparse_count(S), OUT
	ADDQ   PART, OUT
	IMUL3Q $bitsetPart__size, bitsetSparse_broad(S), CX
	MOVQ   CX, broad-24(SP)
	MOVQ   EXIT_WORD, CX
	SHLQ   $3, CX
	ADDQ   bitsetSparse_unseen(S), CX
	MOVQ   CX, exit-32(SP)
	MOVQ   $(3<<62), CX
	ORQ    bitsetSparse_edges(S), CX
	MOVQ   CX, awkward-40(SP)

minute:
	MOVQ  exit-32(SP), EXIT_AT
	MOVQ  EXIT_CELLS, CX
	TESTQ CX, (EXIT_AT)
	JEQ   done
	LEAQ  -bitsetPart__size(OUT), CX
	SUBQ  PART, CX
	JEQ   lone
	CMPQ  CX, broad-24(SP) // unsigned, so that an empty frontier stops the walk too
	JCC   done
	MOVQ  OUT, PARTS_END
	MOVQ  spare-8(SP), OUT

part:
	MOVQ bitsetPart_cells(PART), CELLS
	MOVQ bitsetPart_word(PART), WORD
	MOVQ bitsetSparse_unseen(S), AT
	LEAQ (AT)(WORD*8), AT

spread:
	SIDEWAYS
	MOVQ  CELLS, OTHERS
	NOTQ  OTHERS
	MOVQ  (AT), CX
	ANDQ  TMP, CX
	ENTER((WORD), (AT))
	CROSS(PREV_ROW)
	CROSS(NEXT_ROW)
	CROSS(PREV_LEVEL)
	CROSS(NEXT_LEVEL)
	TESTQ CELLS, bitsetSparse_edges(S)
	JNE   carry

moved:
	ADDQ $bitsetPart__size, PART
	CMPQ PART, PARTS_END
	JNE  part
	MOVQ spare-8(SP), PART
	MOVQ head-16(SP), CX
	MOVQ PART, head-16(SP)
	MOVQ CX, spare-8(SP)
	INCQ bitsetSparse_minutes(S)
	JMP  minute

carry:
	MOVQ CELLS, CX
	SHLQ $63, CX
	ANDQ -8(AT), CX
	ENTER(-1(WORD), -8(AT))
	MOVQ CELLS, CX
	SHRQ $63, CX
	ANDQ 8(AT), CX
	ENTER(1(WORD), 8(AT))
	JMP  moved

lone:
	MOVQ bitsetPart_cells(PART), CELLS
	MOVQ bitsetPart_word(PART), CX
	MOVQ bitsetSparse_unseen(S), AT
	LEAQ (AT)(CX*8), AT
	MOVQ bitsetSparse_minutes(S), MINUTES

column:
	// A single cell with a single way on, to another row or level. FOUND sums CELLS for
	// each such way and half or twice CELLS for a way along the row, so it equals CELLS
	// just then. The two highest cells of a word are left out, as their sums could wrap.
	BLSRQ CELLS, CX
	JNE   row
	TESTQ CELLS, awkward-40(SP)
	JNE   row
	SIDEWAYS
	MOVQ  CELLS, OTHERS
	NOTQ  OTHERS

columnStep:
	// The cell is marked as seen here, not on arrival, so that one load serves twice.
	ANDNQ (AT), CELLS, FOUND
	MOVQ  FOUND, (AT)
	ANDQ  TMP, FOUND
	PROBE(PREV_ROW)
	PROBE(NEXT_ROW)
	PROBE(PREV_LEVEL)
	PROBE(NEXT_LEVEL)
	CMPQ  FOUND, CELLS
	JNE   row
	LEAQ  (AT)(STRIDE*8), AT
	INCQ  MINUTES
	CMPQ  AT, EXIT_AT
	JNE   columnStep
	TESTQ CELLS, EXIT_CELLS
	JEQ   columnStep
	XORQ  CELLS, (AT)
	JMP   loneDone

row:
	// As in runAlongRow: TMP holds the stops.
	MOVQ  bitsetSparse_edges(S), TMP
	ORQ   (AT)(PREV_ROW*8), TMP
	ORQ   (AT)(NEXT_ROW*8), TMP
	ORQ   (AT)(PREV_LEVEL*8), TMP
	ORQ   (AT)(NEXT_LEVEL*8), TMP
	TESTQ CELLS, TMP
	JNE   fork
	ORQ   EXIT_CELLS, TMP
	MOVQ  (AT), FOUND
	LEAQ  const_bitsetRunUp(MINUTES), LEAP_AT

rowStep:
	INCQ  MINUTES
	LEAQ  (CELLS)(CELLS*1), CX
	SHRQ  $1, CELLS
	ORQ   CX, CELLS
	ANDQ  FOUND, CELLS
	JEQ   deadEnd
	XORQ  CELLS, FOUND
	TESTQ CELLS, TMP
	JNE   rowEnd
	CMPQ  MINUTES, LEAP_AT
	JNE   rowStep
	BLSRQ CELLS, CX
	JNE   rowStep

	// As in bitsetLeap.
	ANDNQ   FOUND, TMP, DOWN
	LEAQ    (DOWN)(CELLS*2), UP
	ANDNQ   DOWN, UP, UP
	LEAQ    -1(CELLS), CX
	ANDNQ   CX, DOWN, CX
	LEAQ    1(CX)(CX*1), CX
	BSRQ    CX, CX
	MOVQ    $-1, DOWN
	SHLQ    CX, DOWN
	ADDQ    CELLS, DOWN
	LEAQ    (UP)(DOWN*1), CX
	XORQ    CX, FOUND
	POPCNTQ CX, CX
	ADDQ    CX, MINUTES
	SHRQ    $1, UP
	ADDQ    UP, CELLS
	SUBQ    DOWN, CELLS
	XORL    LEAP_AT, LEAP_AT
	JMP     rowStep

rowEnd:
	MOVQ  FOUND, (AT)
	MOVQ  EXIT_CELLS, CX
	TESTQ CX, (EXIT_AT)
	JNE   column

loneDone:
	MOVQ MINUTES, bitsetSparse_minutes(S)
	MOVQ head-16(SP), PART
	SUBQ bitsetSparse_unseen(S), AT
	SHRQ $3, AT
	MOVQ CELLS, bitsetPart_cells(PART)
	MOVQ AT, bitsetPart_word(PART)
	LEAQ bitsetPart__size(PART), OUT
	JMP  done

fork:
	// Neither short cut applies, so move the part as a list of one.
	MOVQ MINUTES, bitsetSparse_minutes(S)
	MOVQ AT, WORD
	SUBQ bitsetSparse_unseen(S), WORD
	SHRQ $3, WORD
	MOVQ head-16(SP), PART
	LEAQ bitsetPart__size(PART), PARTS_END
	MOVQ spare-8(SP), OUT
	JMP  spread

deadEnd:
	MOVQ FOUND, (AT)
	MOVQ MINUTES, bitsetSparse_minutes(S)
	MOVQ head-16(SP), PART
	MOVQ PART, OUT

done:
	// Back to indices. A part is 1<<4 bytes.
	SUBQ PART, OUT
	SHRQ $4, OUT
	MOVQ OUT, bitsetSparse_count(S)
	SUBQ bitsetSparse_parts(S), PART
	SHRQ $4, PART
	MOVQ PART, bitsetSparse_head(S)
	MOVQ spare-8(SP), CX
	SUBQ bitsetSparse_parts(S), CX
	SHRQ $4, CX
	MOVQ CX, bitsetSparse_spare(S)
	RET
