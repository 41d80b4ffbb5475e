package plan

import (
	"fmt"
	"hash/fnv"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/gen"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry/shapes"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem/generate"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A recipe is one gen command, named for what it tests.
type recipe struct {
	name     string
	families string // comma-separated; empty for the default mix
	maxSide  int
	cases    int
	full     bool // every dungeon has the largest size
}

const (
	sequences = "large-then-small,small-then-large,twice,early-exit"
	lures     = "dfs-lure,greedy-lure,astar-lure,meeting,loops"
	nearMiss  = "diagonal,row-end,level-end,top-bottom,six-ways,one-row"
)

var opening = []recipe{
	{name: "small-mix", maxSide: 4, cases: 100},
	{name: "small-sequences", families: sequences, maxSide: 4, cases: 100},
	{name: "near-misses", families: nearMiss, maxSide: 5, cases: 100},
	{name: "each-axis", families: "each-axis", maxSide: 30, cases: 24},
}

var bulk = []recipe{
	{name: "many-tiny", maxSide: 3, cases: bulkDungeons},
	{name: "many-small", maxSide: 5, cases: bulkDungeons},
	{name: "many-noisy", families: "noise,percolation,loops", maxSide: 6, cases: bulkDungeons},
}

var medium = []recipe{
	{name: "lures", families: lures, maxSide: 12, cases: 100},
	{name: "boundaries", families: "boundary", maxSide: 8, cases: 81},
	{name: "medium-mix", maxSide: 12, cases: 100},
	{name: "thin", families: "thin", maxSide: 30, cases: 60},
}

// costliest are the files that take a search longest: the most cells, and the most minutes.
var costliest = []recipe{
	{name: "ten-sealed", families: "sealed", maxSide: 30, cases: 10},
	{name: "ten-longest", families: "longest", maxSide: 30, cases: 10},
}

var overflow = []recipe{{name: "overflow", families: "overflow", maxSide: 30, cases: shapes.Overflows}}

// aStar are for an A* that is wrong only far from E, or only in some orders of ties.
var aStar = []recipe{
	{name: "requeue-lures", families: "requeue-lure", maxSide: 12, cases: 24},
	{name: "far-lures", families: "astar-far-lure", maxSide: 30, cases: 6},
}

var large = []recipe{
	{name: "sides", families: "sides", maxSide: 30, cases: 18},
	{name: "most-paths", families: "most-paths", maxSide: 30, cases: 2},
	{name: "last-cell", families: "last-cell,sealed", maxSide: 30, cases: 4},
	{name: "longest", families: "longest", maxSide: 30, cases: 4},
	{name: "round-answers", families: "round-answer", maxSide: 30, cases: 24},
	{name: "far-rooms", families: "far-room", maxSide: 16, cases: 48},
	{name: "widest", families: "widest", maxSide: 30, cases: 16},
	{name: "large-sequences", families: sequences, maxSide: 30, cases: 8, full: true},
	{name: "shrinking-and-growing", families: "large-then-small,small-then-large", maxSide: 30, cases: 8},
	{name: "large-lures", families: lures + "," + nearMiss, maxSide: 30, cases: 10, full: true},
	{name: "large-mazes", families: "maze,loops,rooms,serpentine,percolation", maxSide: 30, cases: 10, full: true},
	{name: "ten-full-size", families: "noise,empty,trapped,sealed,boundary", maxSide: 30, cases: 10, full: true},
	{name: "any-size", maxSide: 30, cases: 30},
}

func beyondThirty(side int) []recipe {
	return []recipe{
		{name: "huge-each-axis", families: "each-axis", maxSide: side, cases: 12},
		{name: "huge-thin", families: "thin", maxSide: side, cases: 40},
		{name: "huge-sides", families: "sides", maxSide: side, cases: 9},
		{name: "huge-last-cell", families: "most-paths,sealed", maxSide: side, cases: 2},
		{name: "huge-longest", families: "longest", maxSide: side, cases: 1},
		{name: "huge-overflow", families: "overflow", maxSide: side, cases: geometry.Mirrors},
		{name: "huge-sequences", families: "large-then-small", maxSide: side, cases: 2},
		{name: "huge-mazes", families: "loops,percolation", maxSide: side, cases: 2, full: true},
		{name: "huge-far-lure", families: "astar-far-lure", maxSide: side, cases: 1},
	}
}

// build makes the files of the recipes. One that is too large for a file fills several.
func build(p *problem.Problem, recipes []recipe, seed uint64, perFile int) (files []*File) {
	for _, r := range recipes {
		// Keyed by name, so that adding a recipe leaves the others as they are.
		name := fnv.New32a()
		fmt.Fprint(name, r.name)
		fileSeed := seed*1000 + uint64(name.Sum32()%1000)
		parts := filesOf(p, r.name, Split(generate.Take(p, fileSeed, r.options(p), r.cases), perFile, cellsFor(r.largest(p))))
		parts[0].Command = r.command(p, fileSeed, len(parts[0].Dungeons))
		files = append(files, parts...)
	}
	return files
}

func filesOf(p *problem.Problem, name string, parts [][]*dungeon.Dungeon) (files []*File) {
	for i, part := range parts {
		files = append(files, &File{Test: verdict.TestOf(p, part...), Name: numbered(name, i)})
	}
	return files
}

// numbered names the file with that index, from 0, among several of one name.
func numbered(name string, index int) string {
	if index == 0 {
		return name
	}
	return fmt.Sprint(name, "-", index+1)
}

func (r recipe) options(p *problem.Problem) gen.Options {
	opts := gen.Options{MaxSide: min(r.maxSide, p.Most.LongestSide())}
	if r.families != "" {
		opts.Families = strings.Split(r.families, ",")
	}
	if r.full {
		opts.Size = r.largest(p)
	}
	return opts
}

func (r recipe) largest(p *problem.Problem) dungeon.Size {
	return dungeon.Size{Levels: min(p.Most.Levels, r.maxSide), Rows: min(p.Most.Rows, r.maxSide), Cols: min(p.Most.Cols, r.maxSide)}
}

func (r recipe) command(p *problem.Problem, seed uint64, cases int) string {
	args, usualSide := []string{"gen", fmt.Sprint(seed), "--cases", fmt.Sprint(cases)}, dungeon.JudgeSide
	if !p.IsDefault() {
		args, usualSide = append(args, "--problem", p.ID), p.Most.LongestSide()
	}
	if r.families != "" {
		args = append(args, "--family", r.families)
	}
	if opts := r.options(p); r.full {
		args = append(args, "--size", p.SizeText(opts.Size))
	} else if opts.MaxSide != usualSide {
		args = append(args, "--max-size", fmt.Sprint(opts.MaxSide))
	}
	return safe.Command(args...)
}

// Fresh returns the nth file of the endless stream that follows the fixed plan.
// It takes turns between sizes, and favours the families that are cheap to make,
// so that the time goes to the solution.
func Fresh(p *problem.Problem, seed uint64, n int) *File {
	const cheap = "noise,noise,noise,trapped,boundary,rooms,sealed,last-cell,row-end,level-end,top-bottom,twice,early-exit"
	maxSide := p.Most.LongestSide()
	count := max(1, 30*dungeon.JudgeSide*dungeon.JudgeSide/(maxSide*maxSide))
	r := [...]recipe{
		{maxSide: 4 + p.Smallest().Size().LongestSide(), cases: 500},
		{families: cheap, maxSide: maxSide, cases: count, full: true},
		{maxSide: maxSide, cases: 3 * count},
		{families: cheap, maxSide: maxSide, cases: count, full: true},
		{families: cheap, maxSide: maxSide, cases: 3 * count},
	}[n%5]
	r.cases = min(r.cases, 500, p.MaxCases)
	// The fixed plan's seeds are below 1000 times the user's; these are far from them.
	fileSeed := (seed+1)<<32 + uint64(n)
	test := verdict.TestOf(p, generate.Take(p, fileSeed, r.options(p), r.cases)...)
	return &File{Test: test, Name: fmt.Sprint("fresh-", n+1), Command: r.command(p, fileSeed, r.cases)}
}
