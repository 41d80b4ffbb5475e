package diagnose

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/mistake"
	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
	"github.com/dungeonfuzz/dungeonfuzz/oracle"
)

// A trait is something that is true of some dungeons.
type trait struct {
	text, advice string
	holds        func(trial) bool
}

const hasRoute = "there is a route"

// probeTraits finds what all failing dungeons share. It then tries to refute that with near
// misses: variants of the failing ones that lack a trait. One that fails starts another round.
func probeTraits(l *lab) Findings {
	const rounds, drawn = 4, 2000
	if !l.isSmallFailure() {
		return nil
	}
	trials, candidates := l.survey(), l.traitsOf(newTrial(l.test.Dungeons[0]))
	random := rand.New(rand.NewPCG(seed, 1))
	for range rounds {
		wrong := where(trials, trial.isWrong)
		if len(wrong) == 0 {
			return nil
		}
		shared := sharedTraits(candidates, trials)
		fits := func(t trial) bool { return all(shared, func(s trait) bool { return s.holds(t) }) }
		var nearMisses []*dungeon.Dungeon
		for i := 0; i < drawn && len(nearMisses) < plan.JudgeDungeons; i++ {
			if d := l.vary(random, wrong[i%len(wrong)].Dungeon); shared == nil || !fits(newTrial(d)) {
				nearMisses = append(nearMisses, d)
			}
		}
		controls := l.trials(distinct(nearMisses))
		trials = append(trials, controls...)
		if shared == nil || len(controls) < 4*leastMistakes || slices.ContainsFunc(controls, trial.isWrong) {
			continue
		}
		when := "when " + list(shared, "and", func(s trait) string { return s.text })
		fitting := len(where(trials, fits))
		if len(shared) == 1 && shared[0].text == hasRoute { // nearly every fault needs that
			return nil
		}
		if 2*len(wrong) < fitting { // most such dungeons pass, so the edge may say more
			if findings := probeEdge(l); findings != nil {
				return findings
			}
		}
		return found("shared-trait", mistake.Unknown, "it failed only %s: it was wrong on %d of %d such dungeons, and on none of %d others",
			when, len(wrong), fitting, len(trials)-fitting).seeing("it can fail "+when, shared[0].advice)
	}
	return nil
}

// sharedTraits picks, one at a time, the trait of all wrong trials that rules out the most right ones.
func sharedTraits(candidates []trait, trials []trial) (shared []trait) {
	// If a trait did not matter, at least this many of the trials that it rules out would be expected to fail.
	const leastExpected, mostTraits = 10, 3
	wrong := where(trials, trial.isWrong)
	candidates = where(candidates, func(c trait) bool { return all(wrong, c.holds) })
	for len(wrong) >= 2*leastMistakes && len(shared) < mostTraits {
		best, left := trait{}, trials
		for _, c := range candidates {
			if fitting := where(trials, c.holds); len(fitting) < len(left) {
				best, left = c, fitting
			}
		}
		if (len(trials)-len(left))*len(wrong) < leastExpected*len(left) {
			break
		}
		shared, trials = append(shared, best), left
	}
	return shared
}

// traitsOf lists the traits to consider, the more telling first. Some take their figure from the counterexample.
func (s space) traitsOf(example trial) []trait {
	const scanAdvice = "look at how S and E are found"
	const sidesAdvice = "look for two sides that are mixed up"
	traits := []trait{
		{"there is no route", "look at what happens when the search runs out of cells", trial.isTrapped},
		{hasRoute, "", func(t trial) bool { return !t.isTrapped() }},
		{"the answer is " + s.spell(example.want), "look for a second meaning of that number", func(t trial) bool { return t.want == example.want }},
		{"there are several ways to a cell", "look at how visited cells are marked and tested", trial.hasLoops},
		{"S leads to cells off the route", "look at how the minutes are counted, and how cells are marked", func(t trial) bool { return !t.isTrapped() && t.hasDeadEnds() }},
		{"S and E are in one row", scanAdvice, func(t trial) bool { return t.Start().Level == t.Exit().Level && t.Start().Row == t.Exit().Row }},
		{"E comes before S in the file", scanAdvice, func(t trial) bool { return t.Size().Index(t.Exit()) < t.Size().Index(t.Start()) }},
		{"S comes before E in the file", scanAdvice, func(t trial) bool { return t.Size().Index(t.Exit()) > t.Size().Index(t.Start()) }},
	}
	traits = append(traits, s.comparisons([3]string{s.sideName(0), s.sideName(1), s.sideName(2)}, sidesAdvice, func(t trial) [3]int { return geometry.Sides(t.Size()) })...)
	for i, end := range []func(trial) dungeon.Point{trial.Start, trial.Exit} {
		name := []string{"S", "E"}[i]
		names := [3]string{name + "'s level", name + "'s row", name + "'s column"}
		traits = append(traits, s.comparisons(names, "look for a mistyped coordinate of "+name,
			func(t trial) [3]int { return geometry.Coords(end(t)) })...)
		for _, f := range s.faces() {
			on := func(t trial) bool { return f.holds(t.Size(), end(t)) }
			traits = append(traits, trait{fmt.Sprintf("%s is in %v", name, f), "look for a bound that is off by one", on},
				trait{fmt.Sprintf("%s is not in %v", name, f), "", func(t trial) bool { return !on(t) }})
		}
	}
	for _, move := range s.moves() {
		traits = append(traits, trait{"every shortest route moves " + nameStep(move), "look at the code for that move", func(t trial) bool { return t.needs(move) }},
			trait{"its search can move " + nameStep(move), "look at the code for that move", func(t trial) bool { return t.offers(move) }})
	}
	for _, axis := range s.axes() {
		side := geometry.Sides(example.Size())[axis]
		traits = append(traits, trait{fmt.Sprintf("%s is %d", s.sideName(axis), side), "", func(t trial) bool { return geometry.Sides(t.Size())[axis] == side }})
		for least := side; least > 1; least-- {
			traits = append(traits, trait{fmt.Sprintf("%s is at least %d", s.sideName(axis), least), "look for an array that is too small",
				func(t trial) bool { return geometry.Sides(t.Size())[axis] >= least }})
		}
	}
	return traits
}

// comparisons are the traits that compare two of three numbers.
func (s space) comparisons(names [3]string, advice string, numbers func(trial) [3]int) (traits []trait) {
	for _, order := range s.axisOrders() {
		a, b := order[0], order[1]
		add := func(relation string, holds func(x, y int) bool) {
			traits = append(traits, trait{names[a] + relation + names[b], advice, func(t trial) bool { return holds(numbers(t)[a], numbers(t)[b]) }})
		}
		if a < b {
			add(" differs from ", func(x, y int) bool { return x != y })
			add(" equals ", func(x, y int) bool { return x == y })
		}
		add(" is greater than ", func(x, y int) bool { return x > y })
	}
	return traits
}

// needs reports whether every shortest route makes a move.
func (t trial) needs(move dungeon.Point) bool {
	layer := map[dungeon.Point]bool{t.Start(): true}
	for depth := range int(t.want) {
		next := map[dungeon.Point]bool{}
		for p := range layer {
			for _, other := range geometry.Moves {
				if other != move && t.depth(p.Add(other)) == depth+1 {
					next[p.Add(other)] = true
				}
			}
		}
		layer = next
	}
	return !t.isTrapped() && !layer[t.Exit()]
}

// offers reports whether a move takes the search to a new cell anywhere.
func (t trial) offers(move dungeon.Point) bool {
	for p := range geometry.OpenCells(t.Dungeon) {
		if t.depth(p) != oracle.Unreached && t.depth(p.Add(move)) == t.depth(p)+1 {
			return true
		}
	}
	return false
}

// probeMirrors names no cause. It says which mirror images of the counterexample the program gets right.
func probeMirrors(l *lab) Findings {
	if !l.isSmallFailure() {
		return nil
	}
	curing := where(l.axes(), func(axis int) bool { return l.allRight(geometry.Symmetry(1 << axis).Apply(l.test.Dungeons[0])) })
	if len(curing) == 0 {
		return nil
	}
	return fact("asymmetric", "it is right on the same dungeon with the %s in reverse order",
		list(curing, "or", func(axis int) string { return axisNames[axis] + "s" }))
}
