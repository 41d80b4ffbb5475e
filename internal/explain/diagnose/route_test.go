package diagnose

import (
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
)

func TestAWrongAnswerIsSetAgainstTheShortestRoute(t *testing.T) {
	for _, c := range []struct {
		picture string
		got     answer
		want    string
	}{
		{"S.E", 0, "no route of 0 exists: the shortest takes 2 (east 2)"},
		{"S.E", 3, "here is a route of 2: east 2"},
		{"S.E", dungeon.Trapped, "here is a route of 2"},
		{"S.#E", 3, "the cells that S can reach (2 in all) do not include E"},
		{"S.E", 2, ""},
	} {
		l := always(c.got).lab(t, drawn(c.picture))
		says(t, l.proveRoute(l.test, l.run), c.want)
	}
}

func TestALengthIsCountedAsTheProblemCountsIt(t *testing.T) {
	for name, want := range map[string]string{"dungeon": "2", "boj2178": "3 cells", "swea5105": "1 cell between the ends"} {
		same(t, space{problem.Builtin(name)}.length(2), want)
	}
}
