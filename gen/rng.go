package gen

import "math/bits"

// rng is SplitMix64. It is written out here because the standard library does not
// promise that its streams stay the same between releases, and this package does.
type rng struct{ state uint64 }

// newRNG scrambles the seed, so that nearby seeds start far apart in the cycle.
func newRNG(seed uint64) rng {
	r := rng{seed}
	return rng{r.word()}
}

func (r *rng) word() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns a number from 0 to n-1.
func (r *rng) below(n int) int {
	high, _ := bits.Mul64(r.word(), uint64(n))
	return int(high)
}

// between returns a number from low to high, both included.
func (r *rng) between(low, high int) int { return low + r.below(high-low+1) }

func (r *rng) oneIn(n int) bool { return r.below(n) == 0 }

// Shares are integers out of wholeShare, so that no result depends on floating point.
const (
	shareBits  = 16
	wholeShare = 1 << shareBits
)

func percent(p int) int { return p * wholeShare / 100 }

// randomBits returns 64 bits, each set with probability share/wholeShare. Each lane
// compares a random fraction with the share, one binary digit a word, from the
// top; a lane is decided at its first differing digit, so about eight words do.
func (r *rng) randomBits(share int, lanes uint64) uint64 {
	if share >= wholeShare {
		return lanes
	}
	var set uint64
	for digits := uint16(share); digits != 0 && lanes != 0; digits <<= 1 {
		decided := r.word() & lanes
		set |= decided & -uint64(digits>>(shareBits-1))
		lanes &^= decided
	}
	return set
}
