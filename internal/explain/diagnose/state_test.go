package diagnose

import (
	"slices"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
)

func afterSoMany(count int, wrong answer) fault {
	return when(func(t turn) bool { return len(t.earlier) >= count }, wrong)
}

func TestADungeonThatCrashesAloneBecomesTheSubject(t *testing.T) {
	f := fault(func(t turn) answer {
		switch {
		case t.right != 2:
			return t.right
		case len(t.earlier) == 0:
			return crashed
		}
		return 0
	})
	l := f.lab(t, rows(2)...)
	says(t, probeAlone(l), "dungeon 2 alone makes it crash")
	same(t, l.test.Dungeons, rows(2)[1:])
	says(t, probeAlone(afterSoMany(1, 0).lab(t, rows(2)...)), "")
}

func TestTheFirstDungeonThatIsSpoiledIsNamed(t *testing.T) {
	afterFour := when(func(t turn) bool { return len(t.earlier) > 0 && t.earlier[len(t.earlier)-1].Equal(hall(1, 1, 5)) }, 0)
	for want, program := range map[string]*fake{
		"dungeon 2 is right alone, but wrong after dungeon 1;":                         {fault: afterSoMany(1, 0)},
		"dungeon 3 is right alone, but wrong after dungeons 1 to 2;":                   {fault: afterSoMany(2, crashed), buffered: true},
		"wrong after dungeons 1 to 3;":                                                 {fault: afterSoMany(3, 0)},
		"dungeons 1 to 4, though not after dungeon 4 alone; it fails after 4 dungeons": {fault: afterSoMany(4, 0)},
		"wrong after dungeons 1 to 4;":                                                 {fault: afterFour},
	} {
		says(t, probeState(program.lab(t, rows(6)...)), want)
	}
}

func TestATimeoutIsStateOnlyInAShortLightFile(t *testing.T) {
	for _, c := range []struct {
		file []cave
		each time.Duration
		want string
	}{
		{rows(3), 0, "stale-state"},
		{rows(4), 0, ""},
		{copies(hall(5, 10, 10), 2), 0, "stale-state"},
		{[]cave{hall(5, 10, 10), hall(6, 10, 10)}, 0, ""},
		// Each of three may take a quarter of the limit.
		{rows(3), 250 * ms, "stale-state"},
		{rows(3), 251 * ms, ""},
	} {
		says(t, probeState((&fake{fault: afterSoMany(1, unknown), start: c.each}).lab(t, c.file...)), c.want)
	}
}

func TestAFaultOfTheGridComesBeforeStateThatHasNoCloserCause(t *testing.T) {
	noWest := moving(geometry.Moves[:5]...)
	f := fault(func(t turn) answer {
		if len(t.earlier) == 1 && t.is(hall(1, 1, 3)) {
			return 0
		}
		return noWest(t)
	})
	findings := probeState(f.lab(t, rows(2)...))
	same(t, list(findings, "and", func(f Finding) string { return f.ID }), "no-west and stale-state")
	same(t, len(findings.Causes()), 1)
}

func TestAVictimIsSpoiledOnlyByAnAnswerOrACrash(t *testing.T) {
	for got, want := range map[answer]bool{1: false, 0: true, crashed: true, garbled: false, unknown: false} {
		same(t, afterSoMany(1, got).lab(t, drawn("SE")).spoils(drawn("SE"), drawn("SE")), want)
	}
}

func TestOldCellsJustOutsideTheGridAreAStaleBorder(t *testing.T) {
	from := func(depth int) *lab {
		return when(func(t turn) bool {
			return slices.ContainsFunc(t.earlier, func(d cave) bool { return d.Size().Rows > t.Size().Rows }) &&
				t.right == dungeon.Trapped && t.Start().Row >= t.Size().Rows-1-depth
		}, aroundTheRock).lab(t, drawn("SE"))
	}
	says(t, probeStaleBorder(from(0)), "it walks outside the grid, past the last row, on the open cells")
	says(t, probeStaleBorder(from(1)), "")
}
