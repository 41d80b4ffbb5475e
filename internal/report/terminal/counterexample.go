package terminal

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/geometry"
	"github.com/dungeonfuzz/dungeonfuzz/internal/problem"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// What fits on one screen beside the causes and the fix.
const (
	screenInputLines   = 16
	screenDungeonLines = 20 // of the input and the picture together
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

func (t *Terminal) counterexample(r *result.Record) {
	example := r.Counterexample
	p := r.ProblemOf()
	file, _, err := p.Read(strings.NewReader(example.Input))
	if err != nil || len(file) == 0 {
		return
	}
	wrong := min(max(example.Dungeon, 1), len(file))
	room := min(screenPictureLines, screenDungeonLines-t.input(p, example, len(file)))

	fmt.Fprintln(t.Out)
	if len(file) > 1 && (r.Verdict == verdict.WA || r.Verdict == verdict.PE) {
		fmt.Fprintln(t.Out, t.paint(p.Sprintf("Dungeon %d is the first that is wrong:", wrong), color.Bold))
	} else if len(file) > 1 {
		// The output does not show where it stopped. Shrinking kept the last dungeon, so a crash needs that one.
		which := "last"
		if wrong = len(file); r.Verdict.IsCost() {
			largest := slices.MaxFunc(file, func(a, b problem.Maze) int { return countOpen(a) - countOpen(b) })
			which, wrong = "largest", slices.Index(file, largest)+1
		}
		fmt.Fprintln(t.Out, t.paint(p.Sprintf("Dungeon %d, the %s:", wrong, which), color.Bold))
	}
	cells, _ := markCells(file[wrong-1])
	if picture := t.picture(p, file[wrong-1], cells); len(picture) <= room {
		fmt.Fprintln(t.Out, strings.Join(picture, "\n"))
	} else {
		fmt.Fprintln(t.Out, indent+p.Sprintf("The dungeon is %s; %s can draw it.", p.SizeText(file[wrong-1].Size()), showCommand(r)))
	}

	fmt.Fprintln(t.Out)
	from := max(0, wrong-screenOutputLines)
	t.excerpt("Expected:", example.Expected, from, screenOutputLines)
	t.excerpt("Got:", example.Got, from, screenOutputLines)
	if r.Detail != "" {
		t.paragraph("Stopped: ", safe.Line(r.Detail))
	}
	if stderr := strings.TrimSpace(example.Stderr); stderr != "" {
		t.excerpt("Stderr:", stderr, max(0, strings.Count(stderr, "\n")+1-screenStderrLines), screenStderrLines)
	}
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

// input returns how many lines of the input it printed.
func (t *Terminal) input(p *problem.Problem, example *result.Counterexample, cases int) int {
	size := Count(example.Cells, "cell")
	if cases > 1 {
		size = Count(cases, p.Noun()) + ", " + size
	}
	if example.FoundCells > example.Cells {
		size += fmt.Sprintf(", shrunk from %s in %s", strings.TrimSuffix(Count(example.FoundCells, "cell"), " cells"), Count(example.ShrinkRuns, "run"))
	}
	if example.ShrinkStopped {
		size += "; shrinking stopped early"
	}
	switch title := t.paint("Input", color.Bold) + " (" + size + ")"; {
	case FitsScreen(example.Input) || example.Saved == "":
		fmt.Fprint(t.Out, "\n", title, ":\n", example.Input)
		return strings.Count(example.Input, "\n")
	case len(example.Input) <= oneLinerBytes && !strings.ContainsAny(example.Input, `%\'`):
		fmt.Fprintf(t.Out, "\n%s, as a command:\nprintf '%s'\n", title, strings.ReplaceAll(example.Input, "\n", `\n`))
	default:
		fmt.Fprint(t.Out, "\n", title, ": too long to print, so it is saved.\n")
	}
	return 1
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
