//go:build !purego

package solvers

import "golang.org/x/sys/cpu"

// bitsetUsable lists the kernels that this processor can run, the fastest last.
func bitsetUsable() []*bitsetKernels {
	usable := []*bitsetKernels{bitsetPortable}
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasPOPCNT {
		return usable
	}
	usable = append(usable, &bitsetKernels{walk: bitsetWalkBMI, sweep: bitsetSweepAVX2, bytesPerPart: 96})
	if cpu.X86.HasAVX512F {
		usable = append(usable, &bitsetKernels{walk: bitsetWalkBMI, sweep: bitsetSweepAVX512, bytesPerPart: 112})
	}
	return usable
}

// bitsetWalkBMI does what [bitsetWalk] does.
//
//go:noescape
func bitsetWalkBMI(s *bitsetSparse)

// bitsetSweepAVX2 does what [bitsetSweep] does.
//
//go:noescape
func bitsetSweepAVX2(s *bitsetDense, at, n, toNextLevel int)

// bitsetSweepAVX512 does what [bitsetSweep] does.
func bitsetSweepAVX512(s *bitsetDense, at, n, toNextLevel int) {
	pairs := n &^ bitsetVector
	if pairs > 0 {
		bitsetSweepPairsAVX512(s, at, pairs, toNextLevel)
	}
	if pairs < n {
		bitsetSweepAVX2(s, at+pairs, bitsetVector, toNextLevel)
	}
}

// bitsetSweepPairsAVX512 needs n to be one or more pairs of vectors.
//
//go:noescape
func bitsetSweepPairsAVX512(s *bitsetDense, at, n, toNextLevel int)
