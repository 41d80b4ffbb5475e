package solvers

// In a large dungeon the frontier is a sheet that crosses each level in a band of rows.
// Sweeping only the bands leaves most of a plane untouched.

import "encoding/binary"

// A bitsetBand is the bytes of one level that hold all its frontier, in whole vectors.
type bitsetBand struct{ from, to int }

// bitsetNoBand is empty, and stays so when it is widened by a row.
var bitsetNoBand = bitsetBand{1 << 30, -1 << 30}

func (b bitsetBand) with(other bitsetBand) bitsetBand {
	return bitsetBand{min(b.from, other.from), max(b.to, other.to)}
}

// findBands starts the bands of both frontiers. Like a plane, they have a margin at each end.
func (s *bitsetDense) findBands() {
	for colour := range s.bands {
		s.bands[colour] = resize(s.bands[colour], s.levels+2)
		for level := range s.bands[colour] {
			s.bands[colour][level] = bitsetTrim(s.frontier[colour][level*s.level:], bitsetBand{0, s.level})
		}
	}
}

// sweepBands sweeps each level where the frontier can get to, and where the frontier of two minutes ago must be erased.
func (s *bitsetDense) sweepBands(kernels *bitsetKernels) {
	last, next := s.bands[s.colour^1], s.bands[s.colour]
	reach := (s.row + bitsetVector - 1) &^ (bitsetVector - 1)
	for level := 1; level <= s.levels; level++ {
		band := bitsetBand{max(last[level].from-reach, 0), min(last[level].to+reach, s.level)}
		band = band.with(last[level-1]).with(last[level+1]).with(next[level])
		if band.from >= band.to {
			continue
		}
		toNextLevel := s.level
		if level == s.levels {
			toNextLevel = 0
		}
		kernels.sweep(s, level*s.level+band.from, band.to-band.from, toNextLevel)
		next[level] = bitsetTrim(s.frontier[s.colour][level*s.level:], band)
	}
}

// bitsetTrim takes the empty vectors off both ends of a band.
func bitsetTrim(level []byte, band bitsetBand) bitsetBand {
	empty := func(at int) bool {
		vector, le := level[at:at+bitsetVector], binary.LittleEndian
		return le.Uint64(vector)|le.Uint64(vector[8:])|le.Uint64(vector[16:])|le.Uint64(vector[24:]) == 0
	}
	for empty(band.from) {
		if band.from += bitsetVector; band.from == band.to {
			return bitsetNoBand
		}
	}
	for empty(band.to - bitsetVector) {
		band.to -= bitsetVector
	}
	return band
}
