package diagnose

import (
	"slices"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/lang"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

func TestAReportOnAWrongAnswerNeedsALineAndEightControls(t *testing.T) {
	for _, c := range []struct {
		line, controls int
		want           string
	}{{7, 8, "which does not happen on 8 dungeons that it gets right"}, {7, 7, "may not be the cause"}, {0, 8, "may not be the cause"}} {
		passed := fault(never).lab(t, drawn("SE")).passedControls()[:c.controls]
		l := when(func(t turn) bool { return !slices.ContainsFunc(passed, t.is) }, 99).lab(t, hall(1, 1, 9))
		l.Sanitize = func(test *verdict.Test) []lang.SanitizerReport {
			if test != l.test {
				return nil
			}
			return []lang.SanitizerReport{{Text: "overflow", Line: c.line}}
		}
		says(t, probeUndefinedBehaviour(l), c.want)
	}
}

func TestControlsGoInShortFilesIfTheFailureNeedsALongOne(t *testing.T) {
	for dungeons, want := range map[int][]int{10: {12}, 11: {5, 5, 2}} {
		var sizes []int
		l := always(crashed).lab(t, rows(dungeons)...)
		l.Sanitize = func(test *verdict.Test) []lang.SanitizerReport {
			sizes = append(sizes, len(test.Dungeons))
			return nil
		}
		l.harmlessReports(rows(12))
		same(t, sizes, want)
	}
}

func TestASideNearTheLimitGetsControlsOfItsOwnSize(t *testing.T) {
	for cols, want := range map[int]bool{28: false, 29: true} {
		controls := fault(never).lab(t, hall(1, 1, cols)).passedControls()
		same(t, slices.ContainsFunc(controls, func(d cave) bool { return d.Size().Cols == cols }), want)
	}
}
