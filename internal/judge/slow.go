package judge

// This file shrinks a failure that passed a limit. A run to the limit takes long, so
// candidates get a short one, and only the result is run to the full limit:
//
//   - Edits shrink the file while it still does not finish. That finds an endless loop.
//   - If the cost grows smoothly instead, edits end at a dungeon that is merely slow. Then the
//     extreme shapes are measured in small cubes, and the growth says which size passes the limit.

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/shrink"
)

// These are shares of the solution's limit.
const (
	shortLimit = 0.02 // for an edited candidate, beyond what a right solution needs
	measurable = 0.04 // enough to extrapolate from
	aimedLoad  = 3.0  // for a dungeon of an extrapolated size, so that it is well over on any machine
	editBudget = 1.2  // for all edited candidates together, for each ten seconds of ShrinkTime
	cubeBudget = 1.5  // for all measured cubes together
)

type slowShrinker struct {
	*Judge
	ctx   context.Context
	meter *verdict.Meter
	found *Failure
	runs  int
	err   error
	// firstSlow is the first dungeon that was too slow for a short limit, if edits made it smaller.
	firstSlow []*dungeon.Dungeon
}

// shrinkSlow returns a small judge-sized file that passes a limit, or nil if it finds none.
func (j *Judge) shrinkSlow(ctx context.Context, found *Failure) (*Failure, error) {
	j.Report("shrinking", 1)
	meter, err := verdict.MeterOf(ctx, found.Test.Problem, j.Solution, found.Verdict)
	if err != nil {
		return nil, err
	}
	s := &slowShrinker{Judge: j, ctx: ctx, meter: meter, found: found, runs: 1}
	if meter.Start.Verdict.IsCost() {
		return s.failure(meter.Start, j.problem().Smallest()), nil
	}
	if copies := s.copiesOver(j.problem().Smallest(), meter.StartLoad()); copies != nil {
		return copies, nil
	}
	// Small dungeons are usually too much because of an endless loop, and large ones because of growth.
	attempts := []func() *Failure{s.shrinkByEdits, s.growShape}
	if file := found.Test.Dungeons; geometry.TotalCells(file) > 10*largeCells*len(file) {
		slices.Reverse(attempts)
	}
	for _, attempt := range append(attempts, s.tryFirstSlow) {
		if small := attempt(); small != nil {
			return small, nil
		}
	}
	return nil, s.err
}

func (s *slowShrinker) failure(run verdict.Result, file ...*dungeon.Dungeon) *Failure {
	return s.found.shrunkTo(s.found.Test.With(file...), run, s.runs, false)
}

// measure takes a run that could not be made for a quick one.
func (s *slowShrinker) measure(share float64, file ...*dungeon.Dungeon) (r verdict.Reading) {
	if s.err == nil {
		s.runs++
		r, s.err = s.meter.Measure(s.ctx, share, file...)
	}
	return r
}

// tryFully returns a failure if the file passes a limit, and otherwise its load.
func (s *slowShrinker) tryFully(file ...*dungeon.Dungeon) (*Failure, float64) {
	if len(file) == 0 || !s.isJudgeSized(file, verdict.TLE) {
		return nil, 0
	}
	r := s.measure(1, file...)
	if !r.Slow() {
		return nil, r.Load
	}
	return s.failure(r.Result, file...), r.Load
}

// shrinkByEdits shrinks the file under a short limit, and tries the result under the full one.
func (s *slowShrinker) shrinkByEdits() *Failure {
	var last []*dungeon.Dungeon
	timeLimited, cancel := context.WithTimeout(s.ctx, s.ShrinkTime)
	defer cancel()
	ctx, stop := context.WithCancel(timeLimited)
	defer stop()

	// Edits end when many candidates in a row finish, or two only just do:
	// then the cost grows smoothly, and there is no endless loop to find.
	budget, began := editBudget*max(1, float64(s.ShrinkTime)/float64(10*time.Second)), s.meter.Spent
	misses, nearMisses, improvedAt := 0, 0, began
	isSlow := func(file []*dungeon.Dungeon) bool {
		limit := verdict.Allowance(file...) + shortLimit
		r := s.measure(limit, file...)
		slow := r.Slow() && (s.found.Verdict != verdict.MLE || r.Hungry)
		if misses++; slow {
			if s.firstSlow == nil && len(last) == 1 {
				s.firstSlow = last
			}
			last, misses, nearMisses, improvedAt = file, 0, 0, s.meter.Spent
		} else if !r.Slow() && len(file) == 1 && r.Load > limit/3+s.meter.Noise() {
			nearMisses++
		}
		stalled := nearMisses == 2 || misses > 30 && s.meter.Spent-improvedAt > budget/3
		if spent := s.meter.Spent - began; stalled || s.err != nil || spent > budget && (len(last) == 1 || spent > 2*budget) {
			stop()
		}
		return slow
	}
	// In a long file, the dungeons that were answered are not to blame, unless they left something behind.
	file := s.found.Test.Dungeons
	if rest := file[s.found.Index:]; s.found.Index > plan.JudgeDungeons && isSlow(rest) {
		file = rest
	}
	Minimize(ctx, s.problem(), file, isSlow, shrink.Options{})
	stopped := timeLimited.Err() != nil
	small, _ := s.tryFully(last...)
	if small != nil {
		small.shrinkStopped = stopped
	}
	return small
}

func (s *slowShrinker) tryFirstSlow() *Failure {
	small, _ := s.tryFully(s.firstSlow...)
	return small
}

// growShape finds the costliest extreme shape in small cubes, and tries it in the size
// that should pass the limit, then in the largest, then several times in one file.
func (s *slowShrinker) growShape() *Failure {
	shapes := []string{"most-paths", "longest", "widest"}
	least, maxSide := s.problem().Smallest().Size().LongestSide(), s.problem().Most.LongestSide()
	side, smaller, smallerLoad := least+1, least, 0.0
	for began := s.meter.Spent; side < maxSide; smaller, side = side, min(side+max(1, side*3/10), maxSide) {
		load := s.measure(3*measurable, s.cubes(side, shapes...)...).Load
		if load >= measurable+2*s.meter.Noise() || s.meter.Spent > began+cubeBudget {
			break
		}
		smallerLoad = load
	}
	worst, worstLoad := shapes[0], s.meter.Noise()
	for _, shape := range shapes {
		r := s.measure(3*measurable, s.cubes(side, shape)...)
		if shape == "widest" && !r.Slow() {
			r.Load *= 1.5 // its layers outgrow those of the others as the cube grows
		}
		if r.Load > 1.1*worstLoad { // a near tie goes to the plainer shape
			worst, worstLoad = shape, r.Load
		}
	}

	// The power of the side with which the cost grows. One that is quadratic in the cells has twice the axes.
	power := max(float64(6-2*s.problem().FirstAxis()), math.Log(worstLoad/(smallerLoad+s.meter.Noise()))/math.Log(float64(side)/float64(smaller)))
	side = min(max(int(math.Round(float64(side)*math.Pow(aimedLoad/worstLoad, 1/power))), side+1), maxSide)
	small, load := s.tryFully(s.cubes(side, worst)...)
	if small == nil && side < maxSide {
		small, load = s.tryFully(s.cubes(maxSide, worst)...)
	}
	if small == nil {
		small = s.copiesOver(s.cubes(maxSide, worst)[0], load)
	}
	return small
}

func (s *slowShrinker) cubes(side int, families ...string) []*dungeon.Dungeon {
	return cubes(s.problem(), side, families...)
}

// copiesOver tries as many copies of a dungeon with the given load as should be well over the limit.
func (s *slowShrinker) copiesOver(d *dungeon.Dungeon, load float64) *Failure {
	most := min(plan.FullSizeDungeons, s.problem().MaxCases)
	if most == 1 || load*float64(most) < 1 {
		return nil
	}
	small, _ := s.tryFully(slices.Repeat([]*dungeon.Dungeon{d}, min(int(1.5/load)+1, most))...)
	return small
}
