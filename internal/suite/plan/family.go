package plan

import (
	"crypto/sha256"
	"iter"
	"slices"

	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem/generate"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// This file makes the plan of any problem but Dungeon Master itself. Its files hold few cases, often one,
// so starting the solution is most of the cost, and the plan has a few mazes of each kind instead of thousands.

// smallRecipes count their sides from the problem's least, and have more cases if a file holds more.
var smallRecipes = []recipe{
	{name: "small-mix", families: "noise,noise,empty,trapped,boundary", maxSide: 4, cases: 25},
	{name: "near-misses", families: nearMiss, maxSide: 5, cases: 18},
	{name: "lures", families: lures, maxSide: 14, cases: 15},
	{name: "requeue-lures", families: "requeue-lure", maxSide: 14, cases: 4},
	{name: "boundaries", families: "boundary,percolation,loops", maxSide: 8, cases: 27},
}

var largeRecipes = []recipe{
	{name: "each-axis", families: "each-axis", cases: 6},
	{name: "sides", families: "sides", cases: 6},
	{name: "last-cell", families: "most-paths,last-cell,sealed,longest", cases: 4},
	{name: "round-answers", families: "round-answer", cases: 24},
	{name: "far-rooms", families: "far-room", maxSide: 16, cases: 12},
	{name: "large-mazes", families: "maze,loops,rooms,percolation,serpentine,noise,greedy-lure,astar-lure", cases: 8, full: true},
	{name: "widest", families: "widest", cases: 4},
	{name: "overflow", families: "overflow", cases: shapes.Overflows},
	{name: "far-lures", families: "astar-far-lure", cases: 2},
}

var sequenceRecipes = []recipe{
	{name: "large-sequences", families: sequences, cases: 8, full: true},
	{name: "shrinking-and-growing", families: "large-then-small,small-then-large", cases: 8},
	{name: "ten-sealed", families: "sealed", cases: FullSizeDungeons},
}

const mostScale = 25

func casesInAFile(p *problem.Problem) int { return min(p.MaxCases, JudgeDungeons) }

// scaleOf multiplies the small cases, which cost little once a solution is running.
func scaleOf(p *problem.Problem) int { return min((casesInAFile(p)+1)/2, mostScale) }

func familyPlan(p *problem.Problem, seed uint64) []*File {
	const smallestCases = 60
	tiniest := filesOf(p, "tiniest", Split(generate.Smallest(p, smallestCases*scaleOf(p)), casesInAFile(p), CellsOf(p)))
	files := slices.Concat([]*File{SampleOf(p)}, tiniest, build(p, smallRecipesOf(p), seed, casesInAFile(p)),
		build(p, largeRecipesOf(p), seed, min(p.MaxCases, FullSizeDungeons)), sameCellFiles(p, seed))
	seen := map[[sha256.Size]byte]bool{}
	return slices.DeleteFunc(files, func(file *File) bool {
		sum := sha256.Sum256(file.Input)
		isRepeat := seen[sum]
		seen[sum] = true
		return isRepeat
	})
}

func smallRecipesOf(p *problem.Problem) []recipe {
	recipes := slices.Clone(smallRecipes)
	if !p.OneCase() {
		recipes = slices.Insert(recipes, 1, recipe{name: "small-sequences", families: sequences, maxSide: 5, cases: 8})
	}
	for i := range recipes {
		recipes[i].maxSide += p.Smallest().Size().LongestSide() - 2
		recipes[i].cases *= scaleOf(p)
	}
	return recipes
}

func largeRecipesOf(p *problem.Problem) []recipe {
	recipes := slices.Clone(largeRecipes)
	if !p.OneCase() {
		recipes = append(recipes, sequenceRecipes...)
	}
	for i, r := range recipes {
		if r.maxSide == 0 || !p.AllowsAnyDungeon() { // a flat maze needs all its cells for a long way
			recipes[i].maxSide = p.Most.LongestSide()
		}
		// Three judge's files bound a recipe, but even the largest size gets four cases.
		recipes[i].cases = min(r.cases, max(3*CellsOf(problem.Default())/p.Most.Cells(), 4))
	}
	return recipes
}

// Printable yields judge-sized files that a gen command prints, and at last the plan's others.
// Where a file holds few cases, a command gives only the start of a recipe, so more seeds take the place of the rest.
func Printable(p *problem.Problem) iter.Seq[*File] {
	const moreSeeds = 40
	return func(yield func(*File) bool) {
		files := JudgeSizedFor(p, 1)
		for _, file := range files {
			if file.Command != "" && !yield(file) {
				return
			}
		}
		recipes := slices.Concat(smallRecipesOf(p), largeRecipesOf(p))
		for i, r := range recipes {
			recipes[i].cases = min(r.cases, p.MaxCases, FullSizeDungeons)
		}
		for seed := range uint64(moreSeeds) {
			for _, file := range build(p, recipes, 2+seed, FullSizeDungeons) {
				if file.Command != "" && !yield(file) {
					return
				}
			}
		}
		for _, file := range files {
			if file.Command == "" && !yield(file) {
				return
			}
		}
	}
}

// sameCellFiles have the start on the exit. They come last, so that a failure on them is about that alone.
func sameCellFiles(p *problem.Problem, seed uint64) (files []*File) {
	mazes := []problem.Maze{problem.SingleCell(), problem.SameCellIn(p.Smallest())}
	for _, d := range generate.Take(p, seed, gen.Options{Families: []string{"empty", "trapped"}, MaxSide: 6}, 2) {
		mazes = append(mazes, problem.SameCellIn(d))
	}
	for _, m := range mazes {
		if p.Check(m) == nil {
			files = append(files, &File{Test: verdict.CertifiedTestOf(p, m), Name: numbered("same-cell", len(files))})
		}
	}
	return files
}
