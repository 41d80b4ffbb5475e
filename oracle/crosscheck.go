package oracle

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
)

// A Disagreement names the solvers that contradict a certificate.
type Disagreement struct {
	Dungeon *dungeon.Dungeon
	Want    dungeon.Answer
	// Wrong maps the name of each wrong solver to what it did.
	Wrong map[string]string
}

// Error lists the wrong solvers, then the dungeon in the judge's format.
func (e *Disagreement) Error() string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(e.Wrong)) {
		fmt.Fprintf(&text, "solver %s is wrong: it %s\n", name, e.Wrong[name])
	}
	fmt.Fprintf(&text, "the certified answer is %q for\n%v", e.Want, e.Dungeon)
	return text.String()
}

// CrossCheck returns the certified answer to d. If a solver gives another answer,
// panics or changes the dungeon, it also returns a [*Disagreement].
func CrossCheck(d *dungeon.Dungeon, solvers map[string]func(*dungeon.Dungeon) dungeon.Answer) (dungeon.Answer, error) {
	want := Certify(d).Answer()
	wrong := map[string]string{}
	for name, solve := range solvers {
		if fault := try(solve, d, want); fault != "" {
			wrong[name] = fault
		}
	}
	if len(wrong) > 0 {
		return want, &Disagreement{d, want, wrong}
	}
	return want, nil
}

func try(solve func(*dungeon.Dungeon) dungeon.Answer, d *dungeon.Dungeon, want dungeon.Answer) (fault string) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Sprintf("panicked: %v", cause)
		}
	}()
	// A copy keeps one solver's damage from being blamed on the next.
	own := d.Grid().Dungeon(d.Start(), d.Exit())
	if got := solve(own); got != want {
		return fmt.Sprintf("answered %q", got)
	}
	if !own.Equal(d) {
		return "changed the dungeon"
	}
	return ""
}
