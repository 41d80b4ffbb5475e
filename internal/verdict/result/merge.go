package result

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Merger gathers saved records into one for each solution and problem.
type Merger map[string]*merged

type merged struct {
	Record
	runs map[uint64]workload // by seed, so that a repeated run is not counted twice
}

type workload struct{ dungeons, files int }

// Add takes in a record. A failure outranks AC, which outranks an error; among
// failures the smallest counterexample wins. Counts add up and peaks are kept.
func (m Merger) Add(r *Record) {
	key := r.Solution + "\x00" + r.Problem + "\x00" + r.Member()
	s := m[key]
	if s == nil {
		s = &merged{*r, map[uint64]workload{}}
		m[key] = s
	}
	kept, other := s.Record, *r
	if compareRank(r, &s.Record) < 0 {
		kept, other = other, kept
	}
	kept.absorb(&other)
	s.runs[r.Seed] = workload{max(s.runs[r.Seed].dungeons, r.Dungeons), max(s.runs[r.Seed].files, r.Files)}
	s.Record = kept
}

// absorb takes from a record of the same solution what r lacks.
func (r *Record) absorb(other *Record) {
	r.CPUMillis, r.MemoryKiB = max(r.CPUMillis, other.CPUMillis), max(r.MemoryKiB, other.MemoryKiB)
	r.Student, r.NoPlan = cmp.Or(r.Student, other.Student), r.NoPlan && (other.NoPlan || other.Verdict == "")
	for _, warning := range other.Warnings {
		r.Warn(warning)
	}
	if other.Fix != nil && (r.Fix == nil || other.Fix.Complete && !r.Fix.Complete) {
		r.Fix, r.Faults, r.NoFix = other.Fix, other.Faults, "" // they say which faults it mends
	}
	if r.Tests == nil {
		r.Tests = other.Tests
	}
	// The lower marks count. Those of a run that passed say nothing of a failure.
	if other.Points != nil && other.Failed() == r.Failed() && (r.Points == nil || *other.Points < *r.Points) {
		r.Points, r.Groups = other.Points, other.Groups
	}
}

// Records returns the merged records in order of name.
func (m Merger) Records() []*Record {
	var records []*Record
	for _, name := range slices.SortedFunc(maps.Keys(m), CompareKeys) {
		s := m[name]
		s.Dungeons, s.Files, s.Seeds = 0, 0, nil
		for seed, run := range s.runs {
			s.Dungeons, s.Files = s.Dungeons+run.dungeons, s.Files+run.files
			if run.dungeons > 0 {
				s.Seeds = append(s.Seeds, seed)
			}
		}
		slices.Sort(s.Seeds)
		records = append(records, &s.Record)
	}
	return records
}

// compareRank puts first the record that a merge should keep.
func compareRank(a, b *Record) int {
	rank := func(r *Record) (class, size int) {
		size = math.MaxInt32
		if r.Counterexample != nil {
			size = len(r.Counterexample.Input)
		}
		return slices.Index([]verdict.Verdict{verdict.PE, verdict.CE, verdict.AC, ""}, r.Verdict), size // -1 for the other failures
	}
	classA, sizeA := rank(a)
	classB, sizeB := rank(b)
	return cmp.Or(classA-classB, sizeA-sizeB, cmp.Compare(a.Seed, b.Seed))
}
