package edit

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
)

// The search pays for every candidate that is cheaper than the fix, and tells each one's mistake as a cause.
// So a change in their numbers, costs or mistakes should be seen. To accept one, delete the file and run the test.
func TestCensusOfCandidates(t *testing.T) {
	const path = "testdata/census.txt"
	var got strings.Builder
	for _, name := range solutions {
		count, cost := map[mistake.ID]int{}, map[mistake.ID]float64{}
		for _, c := range propose(solution(t, name), name, cluesFor(name)) {
			count[c.Mistake]++
			cost[c.Mistake] += c.Cost
		}
		for _, id := range slices.Sorted(maps.Keys(count)) {
			fmt.Fprintf(&got, "%s: %d %s, costing %.1f\n", name, count[id], id, cost[id]+0.001) // no sum ends in a half
		}
	}
	if _, err := os.Stat(path); err != nil {
		t.Fatal("wrote ", path, ": ", os.WriteFile(path, []byte(got.String()), 0o600))
	}
	want := solution(t, "census.txt")
	for line := range strings.Lines(got.String()) {
		if !strings.Contains(want, line) {
			t.Errorf("there are now %s", line)
		}
	}
	if !t.Failed() && got.String() != want {
		t.Error("a mistake has lost all its candidates")
	}
}
