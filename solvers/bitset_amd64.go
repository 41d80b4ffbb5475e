//go:build !purego

package solvers

import "golang.org/x/sys/cpu"

var bitsetFastest = bitsetChooseKernels()

func bitsetChooseKernels() *bitsetKernels {
	if cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT {
		return &bitsetKernels{walk: bitsetWalkBMI, sweep: bitsetSweepAVX2, bytesPerPart: 96}
	}
	return bitsetPortable
}

// bitsetWalkBMI does what [bitsetWalk] does.
//
//go:noescape
func bitsetWalkBMI(s *bitsetSparse)

// bitsetSweepAVX2 does what [bitsetSweep] does.
//
//go:noescape
func bitsetSweepAVX2(s *bitsetDense, at, n, toNextLevel int)
