package diagnose_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/diagnose"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/judge"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// work is what a breadth-first search meets in one dungeon.
type work struct {
	*dungeon.Dungeon
	trapped                bool
	cells, minutes, queued float64 // queued adds up the length of the queue at each step
}

func workOf(d *dungeon.Dungeon) work {
	proof := oracle.Certify(d)
	w, layers := work{Dungeon: d, trapped: proof.Answer() == dungeon.Trapped}, proof.Layers()
	if !w.trapped {
		layers = layers[:proof.Answer()+1]
	}
	for _, width := range layers {
		w.cells, w.minutes, w.queued = w.cells+float64(width), w.minutes+1, w.queued+float64(width*width)
	}
	return w
}

// forks counts the cells that can be entered from two sides.
func (w work) forks() (count float64) {
	labels, size := oracle.Certify(w.Dungeon).Labels, w.Size()
	for p := range geometry.OpenCells(w.Dungeon) {
		parents := 0
		for _, move := range geometry.Moves {
			if from := p.Add(move); w.Open(from) && labels[size.Index(from)] >= 0 && labels[size.Index(from)] == labels[size.Index(p)]-1 {
				parents++
			}
		}
		if parents > 1 {
			count++
		}
	}
	return count
}

// A simulated solution is right, and takes a made-up time out of a limit of one second.
// Each run is stretched by up to a half, as on a busy machine.
type simulated struct {
	start   float64
	unread  bool
	oneEach bool // each dungeon has a run of its own, and the costliest counts
	seconds func(work) float64
	random  *rand.Rand
	spent   float64
}

func (s *simulated) Run(_ context.Context, input []byte, slack float64) (verdict.Outcome, error) {
	file, err := dungeon.Parse(input)
	if err != nil || string(dungeon.Format(file...)) != string(input) {
		return verdict.Outcome{Stopped: verdict.RE}, nil
	}
	seconds := s.start
	for _, d := range file {
		if cost := 3e-8*float64(d.Size().Cells()) + s.seconds(workOf(d)); s.oneEach {
			seconds = max(seconds, s.start+cost)
		} else {
			seconds += cost
		}
	}
	out := verdict.Outcome{Stdout: verdict.NewTest(file...).Expected, TimeLimit: time.Second}
	if seconds *= 1 + s.random.Float64()/2; seconds > slack {
		out.Stdout, out.Stopped, out.Unread, seconds = nil, verdict.TLE, s.unread, slack
	}
	s.spent, out.CPU = s.spent+seconds, time.Duration(seconds*float64(time.Second))
	return out, nil
}

var slowFiles = sync.OnceValue(func() []*plan.File {
	return slices.DeleteFunc(plan.JudgeSized(1), func(file *plan.File) bool {
		return !slices.Contains([]string{"sample", "tiniest", "small-mix", "each-axis", "ten-sealed", "ten-longest"}, file.Name)
	})
})

// check returns the first cause, or nothing.
func (s *simulated) check(t *testing.T, seed uint64) diagnose.Finding {
	s.start, s.random = max(s.start, 0.001), rand.New(rand.NewPCG(seed, 0))
	j, files := &judge.Judge{Solution: s, ShrinkTime: 10 * time.Second}, slowFiles()
	if s.oneEach {
		j.Problem, files = problem.Default().OneToAFile(), nil
		for _, file := range slowFiles() {
			files = append(files, &plan.File{Test: verdict.TestOf(j.Problem, file.Dungeons...)})
		}
	}
	return append(examined(t, j, files).Causes(), diagnose.Finding{})[0]
}

// The start of an interpreter varies by as much as a short corridor costs.
func TestAnUnevenStartDoesNotChangeTheCause(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	for want, seconds := range map[string]func(work) float64{
		"quadratic": func(w work) float64 { return 1.3e-8 * w.cells * w.cells },
		"":          func(w work) float64 { return 5e-5 * w.cells },
	} {
		for seed := range 5 * noiseSeeds() {
			if cause := (&simulated{start: 0.06, seconds: seconds}).check(t, seed); cause.ID != want {
				t.Errorf("want %q; seed %d gives %+v", want, seed, cause)
			}
		}
	}
}

func TestSlowSolutionsAreToldApartWithinFiveLimits(t *testing.T) {
	testenv.SkipUnlessThorough(t)
	forever := func(hangs bool) float64 { return map[bool]float64{true: math.Inf(1)}[hangs] }
	nothing := func(work) float64 { return 0 }
	volume := func(w work) float64 { return float64(w.Size().Cells()) }
	for _, c := range []struct {
		solution simulated
		id, text string
	}{
		{simulated{start: 5, unread: true, seconds: nothing}, "slow-start", "before it reads any input"},
		{simulated{start: 0.999, seconds: nothing}, "slow-start", `only "0 0 0" takes it 1`},
		{simulated{start: math.Inf(1), seconds: nothing}, "never-stops", `only "0 0 0"`},
		{simulated{seconds: func(work) float64 { return math.Inf(1) }}, "smallest-dungeon", "2 cells"},
		{simulated{seconds: func(w work) float64 { return forever(w.cells > 1) }}, "endless-search", "when rock parts them"},
		{simulated{seconds: func(work) float64 { return 0.15 }}, "slow-setup", "of them are too much"},
		{simulated{seconds: func(w work) float64 { return forever(w.Size().Rows >= 21) }}, "endless-loop", "when R is 21 or more"},
		{simulated{seconds: func(w work) float64 { return forever(w.Size().Levels == 30) }}, "endless-loop", "when L is 30:"},
		{simulated{seconds: func(w work) float64 { return forever(w.trapped && w.cells > 1) }}, "endless-search", "returns to cells that it has visited"},
		{simulated{seconds: func(w work) float64 { return forever(w.trapped) }}, "endless-search", "no way out"},
		{simulated{seconds: func(w work) float64 { return forever(w.Exit().Level > 1) }}, "endless-search", "is turned"},
		{simulated{seconds: func(w work) float64 { return 1e-8 * math.Pow(2, w.forks()) }}, "revisits", "exponentially"},
		{simulated{seconds: func(w work) float64 { return 1e-9 * w.forks() * w.cells }}, "revisits", "again and again"},
		{simulated{seconds: func(w work) float64 { return 2e-8 * w.queued }}, "queue-cost", "the longer the queue"},
		{simulated{seconds: func(w work) float64 { return 5e-10 * w.cells * w.cells }}, "quadratic", "the more cells it has visited"},
		{simulated{start: 0.03, seconds: func(w work) float64 { return 2e-8 * w.cells * w.cells }}, "quadratic", "the more cells it has visited"},
		{simulated{oneEach: true, seconds: func(w work) float64 { return 2e-8 * w.cells * w.cells }}, "quadratic", "the more cells it has visited"},
		{simulated{oneEach: true, seconds: func(w work) float64 { return 5e-5 * w.cells }}, "", ""}, // slow, but in proportion
		{simulated{seconds: func(w work) float64 { return 1e-8 * w.minutes * w.minutes }}, "quadratic", "the further it is from S"},
		{simulated{seconds: func(w work) float64 { return 4e-10 * w.minutes * volume(w) }}, "rescans", "each minute"},
		{simulated{seconds: func(w work) float64 { return 1e-8 * w.cells * volume(w) }}, "rescans", "each step"},
		{simulated{seconds: func(w work) float64 { return 1e-9 * volume(w) * volume(w) }}, "slow-grid", "all rock"},
	} {
		for seed := range noiseSeeds() {
			s := c.solution
			if cause := s.check(t, seed); cause.ID != c.id || !strings.Contains(cause.Text, c.text) || s.spent > 5 {
				t.Errorf("want %s (%s); seed %d gives %+v after %.1f limits", c.id, c.text, seed, cause, s.spent)
			}
		}
	}
}

// noiseSeeds is how many patterns of noise each slow solution is tried under.
func noiseSeeds() uint64 { return testenv.Effort[uint64](1, 3) }
