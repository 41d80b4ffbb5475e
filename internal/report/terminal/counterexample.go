package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// What fits on one screen beside the faults.
const (
	screenLines        = 24
	screenInputLines   = 16
	screenPictureLines = 12
	screenOutputLines  = 3
	screenStderrLines  = 5
	oneLinerBytes      = 300
	lineBytes          = 160
)

// FitsScreen reports whether an input is short enough to be printed whole.
func FitsScreen(input string) bool {
	return strings.Count(input, "\n") <= screenInputLines && len(input) <= screenInputLines*dungeon.JudgeSide*2
}

// counterexample prints the failing input and the outputs. It leaves out the picture, and then
// folds the input of a lone fault into one line, where that brings them into so many lines.
func (t *Terminal) counterexample(r *result.Record, room int) {
	p := r.ProblemOf()
	file, _, err := p.Read(strings.NewReader(r.Counterexample.Input))
	if err != nil || len(file) == 0 {
		return
	}
	wrong, title := blamed(r, file)
	outputs := t.render(func(t *Terminal) { t.outputs(r, wrong) })
	input := t.render(func(t *Terminal) { t.input(p, r.Counterexample, len(file), false) })
	picture := t.render(func(t *Terminal) { t.drawing(r, file[wrong-1], title) })
	folded := t.render(func(t *Terminal) { t.input(p, r.Counterexample, len(file), true) })
	switch {
	case t.Verbose || lineCount(input, picture, outputs) <= room && FitsScreen(r.Counterexample.Input):
		fmt.Fprint(t.Out, input, picture, outputs)
	case len(r.Faults) <= 1 && lineCount(input, outputs) > room && lineCount(folded, outputs) <= room:
		fmt.Fprint(t.Out, folded, outputs)
	default:
		fmt.Fprint(t.Out, input, outputs)
	}
}

// blamed returns the number of the case that the report is about, and a title for it if the file has others.
func blamed(r *result.Record, file []problem.Maze) (number int, title string) {
	p := r.ProblemOf()
	switch {
	case len(file) == 1:
		return 1, ""
	case r.Verdict == verdict.WA || r.Verdict == verdict.PE:
		number = min(max(r.Counterexample.Dungeon, 1), len(file))
		return number, p.Sprintf("Dungeon %d is the first that is wrong:", number)
	case r.Verdict.IsCost():
		number = slices.Index(file, slices.MaxFunc(file, func(a, b problem.Maze) int { return countOpen(a) - countOpen(b) })) + 1
		return number, p.Sprintf("Dungeon %d, the largest:", number)
	}
	// The output does not show where it stopped. Shrinking kept the last dungeon, so a crash needs that one.
	return len(file), p.Sprintf("Dungeon %d, the last:", len(file))
}

func (t *Terminal) drawing(r *result.Record, maze problem.Maze, title string) {
	p := r.ProblemOf()
	fmt.Fprintln(t.Out)
	if title != "" {
		fmt.Fprintln(t.Out, t.paint(title, color.Bold))
	}
	cells, _ := markCells(maze)
	if picture := t.picture(p, maze, cells); len(picture) <= screenPictureLines {
		fmt.Fprintln(t.Out, strings.Join(picture, "\n"))
	} else {
		fmt.Fprintln(t.Out, indent+p.Sprintf("The dungeon is %s; %s can draw it.", p.SizeText(maze.Size()), showCommand(r)))
	}
}

func (t *Terminal) outputs(r *result.Record, wrong int) {
	example, from := r.Counterexample, max(0, wrong-screenOutputLines)
	fmt.Fprintln(t.Out)
	t.excerpt("Expected:", example.Expected, from, screenOutputLines)
	t.excerpt("Got:", example.Got, from, screenOutputLines)
	if r.Detail != "" {
		t.paragraph("Stopped: ", safe.Line(r.Detail))
	}
	stderr := strings.TrimSpace(example.Stderr)
	isTold := r.Detail != "" && r.FaultyLines() != "" // the error and its line are above
	if stderr != "" && (t.Verbose || !isTold) {
		stderr = withoutRuntimeFrames(stderr)
		t.excerpt("Stderr:", stderr, max(0, strings.Count(stderr, "\n")+1-screenStderrLines), screenStderrLines)
	}
}

var runtimeFrame = lazy.Regexp(`(?m)^(\s+at .*\b(node:|java\.base/).*|Node\.js v.*|\s*)(\n|\z)`)

// withoutRuntimeFrames leaves the error and the user's own lines, which Node and Java bury under theirs.
func withoutRuntimeFrames(stderr string) string {
	return strings.TrimSpace(runtimeFrame().ReplaceAllString(stderr, ""))
}

func countOpen(m problem.Maze) int {
	if d, isDungeon := m.(*dungeon.Dungeon); isDungeon {
		return geometry.CountOpen(d)
	}
	return 1 // the search ends where it starts
}

func showCommand(r *result.Record) string {
	if r.Problem == "" {
		return "dungeonfuzz show"
	}
	return safe.Line(safe.Command("dungeonfuzz", "show", "--problem", r.Problem))
}

// input prints the input as it is, or as a command of one line if it is long or to be folded.
func (t *Terminal) input(p *problem.Problem, example *result.Counterexample, cases int, folded bool) {
	size := Count(example.Cells, "cell")
	if cases > 1 {
		size = Count(cases, p.Noun()) + ", " + size
	}
	if t.Verbose && example.FoundCells > example.Cells {
		size += fmt.Sprintf(", shrunk from %s in %s", strings.TrimSuffix(Count(example.FoundCells, "cell"), " cells"), Count(example.ShrinkRuns, "run"))
	}
	if example.ShrinkStopped {
		size += "; shrinking stopped early"
	}
	canFold := len(example.Input) <= oneLinerBytes && !strings.ContainsAny(example.Input, `%\'`)
	isSavedInstead := !FitsScreen(example.Input) && example.Saved != ""
	switch title := t.paint("Input", color.Bold) + " (" + size + ")"; {
	case canFold && (folded || isSavedInstead):
		fmt.Fprintf(t.Out, "\n%s, as a command:\nprintf '%s'\n", title, strings.ReplaceAll(example.Input, "\n", `\n`))
	case isSavedInstead:
		fmt.Fprint(t.Out, "\n", title, ": too long to print, so it is saved.\n")
	default:
		fmt.Fprint(t.Out, "\n", title, ":\n", example.Input)
	}
}

// excerpt prints at most count lines of text, starting at line from.
func (t *Terminal) excerpt(label, text string, from, count int) {
	const column = len("Expected: ")
	lines := strings.Split(strings.TrimRight(safe.Text(text), "\n"), "\n")
	if text == "" {
		lines = []string{"(nothing)"}
	}
	from = min(from, len(lines)-1)
	shown := lines[from:min(from+count, len(lines))]
	if from > 0 {
		shown = append([]string{"..."}, shown...)
	}
	if from+count < len(lines) {
		shown = append(shown[:len(shown):len(shown)], "...")
	}
	lead := t.paint(label, color.Bold) + strings.Repeat(" ", column-len(label))
	for _, line := range shown {
		fmt.Fprintln(t.Out, lead+safe.Clip(line, lineBytes))
		lead = strings.Repeat(" ", column)
	}
}
