package result

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Merger gathers saved records into one for each solution.
type Merger struct{ solutions map[string]*merged }

type merged struct {
	Record
	runs map[uint64]workload // by seed, so that a repeated run is not counted twice
}

type workload struct{ dungeons, files int }

// Add takes in a record. A failure outranks AC, which outranks an error; among
// failures the smallest counterexample wins. Counts add up and peaks are kept.
func (m *Merger) Add(r *Record) {
	if m.solutions == nil {
		m.solutions = map[string]*merged{}
	}
	s := m.solutions[r.Solution]
	if s == nil {
		s = &merged{*r, map[uint64]workload{}}
		m.solutions[r.Solution] = s
	}
	kept, other := s.Record, *r
	if compareRank(r, &s.Record) < 0 {
		kept, other = other, kept
	}
	kept.CPUMillis, kept.MemoryKiB = max(kept.CPUMillis, other.CPUMillis), max(kept.MemoryKiB, other.MemoryKiB)
	for _, warning := range other.Warnings {
		kept.Warn(warning)
	}

	s.runs[r.Seed] = workload{max(s.runs[r.Seed].dungeons, r.Dungeons), max(s.runs[r.Seed].files, r.Files)}
	kept.Dungeons, kept.Files = 0, 0
	for _, run := range s.runs {
		kept.Dungeons, kept.Files = kept.Dungeons+run.dungeons, kept.Files+run.files
	}
	s.Record = kept
}

// Records returns the merged records in order of name.
func (m *Merger) Records() []*Record {
	var records []*Record
	for _, name := range slices.Sorted(maps.Keys(m.solutions)) {
		records = append(records, &m.solutions[name].Record)
	}
	return records
}

func compareRank(a, b *Record) int {
	rank := func(r *Record) (class, size int) {
		switch {
		case r.Verdict == "":
			return 4, 0
		case r.Verdict == verdict.AC:
			return 3, 0
		case r.Counterexample == nil:
			return 2, 0
		case r.Verdict == verdict.PE:
			return 1, len(r.Counterexample.Input)
		}
		return 0, len(r.Counterexample.Input)
	}
	classA, sizeA := rank(a)
	classB, sizeB := rank(b)
	return cmp.Or(classA-classB, sizeA-sizeB, cmp.Compare(a.Seed, b.Seed))
}
