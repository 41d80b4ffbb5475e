//go:build !purego

#include "textflag.h"

// 32 bytes of ones, then 32 of zeros.
DATA  cellsThenRest<>+0(SB)/8, $-1
DATA  cellsThenRest<>+8(SB)/8, $-1
DATA  cellsThenRest<>+16(SB)/8, $-1
DATA  cellsThenRest<>+24(SB)/8, $-1
GLOBL cellsThenRest<>(SB), RODATA|NOPTR, $64

// func scanRowsAVX2(bits *uint64, text *byte, rows, cols int) int
TEXT ·scanRowsAVX2(SB), NOSPLIT, $0-40
	MOVQ bits+0(FP), DI
	MOVQ text+8(FP), SI
	MOVQ rows+16(FP), R8
	MOVQ cols+24(FP), R9
	MOVL $'.', AX
	VMOVD AX, X0
	VPBROADCASTB X0, Y0
	MOVL $'#', AX
	VMOVD AX, X1
	VPBROADCASTB X1, Y1
	XORL R10, R10 // rows done
	CMPQ R9, $32
	JAE  wideRow

	// A narrow row fits one vector with its newline. So both patterns get a newline after the cells.
	MOVL         $10, AX
	VMOVD        AX, X2
	VPBROADCASTB X2, Y2
	LEAQ         cellsThenRest<>+32(SB), AX
	SUBQ         R9, AX
	VMOVDQU      (AX), Y3
	VPBLENDVB    Y3, Y0, Y2, Y0
	VPBLENDVB    Y3, Y1, Y2, Y1
	VPMOVMSKB    Y3, R11             // the cells
	LEAL         1(R11)(R11*1), R12  // and the newline
	INCQ         R9

narrowRow:
	VMOVDQU   (SI), Y3
	VPCMPEQB  Y3, Y0, Y2
	VPCMPEQB  Y3, Y1, Y3
	VPOR      Y2, Y3, Y3
	VPMOVMSKB Y3, BX
	ANDNL     R12, BX, BX // bytes that fit neither pattern
	JNZ       done
	VPMOVMSKB Y2, AX      // open cells
	ANDL      R11, AX
	MOVQ      AX, (DI)(R10*8)
	ADDQ      R9, SI
	INCQ      R10
	CMPQ      R10, R8
	JB        narrowRow
	JMP       done

wideRow:
	CMPB (SI)(R9*1), $10
	JNE  done
	MOVQ SI, R11 // the next 64 cells
	MOVQ R9, R12 // cells left in the row

wideWord:
	VPCMPEQB (R11), Y0, Y2
	VPCMPEQB (R11), Y1, Y3
	VPCMPEQB 32(R11), Y0, Y4
	VPCMPEQB 32(R11), Y1, Y5
	VPOR     Y2, Y3, Y3
	VPOR     Y4, Y5, Y5
	VPMOVMSKB Y2, AX
	VPMOVMSKB Y3, BX
	VPMOVMSKB Y4, CX
	VPMOVMSKB Y5, DX
	SHLQ     $32, CX
	SHLQ     $32, DX
	ORQ      CX, AX
	ORQ      DX, BX
	NOTQ     BX
	MOVL     $64, CX
	CMPQ     R12, CX
	CMOVQLT  R12, CX
	BZHIQ    CX, BX, BX
	JNZ      done
	BZHIQ    CX, AX, AX
	MOVQ     AX, (DI)
	ADDQ     $8, DI
	ADDQ     $64, R11
	SUBQ     $64, R12
	JG       wideWord
	LEAQ     1(SI)(R9*1), SI
	INCQ     R10
	CMPQ     R10, R8
	JB       wideRow

done:
	VZEROUPPER
	MOVQ R10, ret+32(FP)
	RET
