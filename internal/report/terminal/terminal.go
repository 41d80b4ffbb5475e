// Package terminal shows dungeons and results on a terminal. All of it reads well without colour.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"
	"github.com/fatih/color"
	"golang.org/x/term"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
)

// A Terminal is where text goes, with what is known about it.
type Terminal struct {
	Out    io.Writer
	Width  int
	Colour bool
	// Verbose adds the evidence to the report of a failure.
	Verbose bool
}

const (
	defaultWidth = 80
	leastWidth   = 20
)

// For describes a standard stream. It uses colour only on a terminal, and not under NO_COLOR.
func For(file *os.File) *Terminal {
	t := &Terminal{Out: file, Width: defaultWidth}
	if file == os.Stdout {
		t.Out = outfile.Stdout
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		t.Width = width
	} else if width, err := strconv.Atoi(os.Getenv("COLUMNS")); err == nil {
		t.Width = width
	}
	t.Width = max(t.Width, leastWidth)
	t.Colour = IsTerminal(file) && os.Getenv("NO_COLOR") == ""
	return t
}

// IsTerminal reports whether file is a terminal that can move its cursor.
func IsTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// render returns what write would write, so that it can be measured first.
func (t *Terminal) render(write func(*Terminal)) string {
	var text strings.Builder
	draft := *t
	draft.Out = &text
	write(&draft)
	return text.String()
}

func lineCount(texts ...string) int { return strings.Count(strings.Join(texts, ""), "\n") }

func (t *Terminal) paint(text string, style ...color.Attribute) string {
	if !t.Colour {
		return text
	}
	painter := color.New(style...)
	painter.EnableColor()
	return painter.Sprint(text)
}

func (t *Terminal) paintVerdict(text string, v verdict.Verdict) string {
	switch v {
	case verdict.AC:
		return t.paint(text, color.FgGreen, color.Bold)
	case verdict.PE, verdict.CE, "":
		return t.paint(text, color.FgYellow, color.Bold)
	}
	return t.paint(text, color.FgRed, color.Bold)
}

// paragraph prints a label and text wrapped to the width. Lines of the text after
// its first are laid out already, and are kept as they are.
func (t *Terminal) paragraph(label, text string) {
	first, rest, _ := strings.Cut(text, "\n")
	if label != "" {
		first = t.paint(label, color.Bold) + " " + first
	}
	first, overflow, _ := strings.Cut(wrap(first, t.Width), "\n")
	fmt.Fprintln(t.Out, first)
	for line := range strings.Lines(wrap(strings.ReplaceAll(overflow, "\n", " "), t.Width-len(indent))) {
		fmt.Fprintln(t.Out, indent+strings.TrimSpace(line))
	}
	if rest != "" {
		fmt.Fprintln(t.Out, rest)
	}
}

// wrap breaks text at spaces only, so that a flag or a file name stays whole.
func wrap(text string, width int) string {
	const hiddenHyphen = "\ufdd0" // a noncharacter: Wordwrap breaks at every real hyphen
	wrapped := ansi.Wordwrap(strings.ReplaceAll(text, "-", hiddenHyphen), width, "")
	return strings.ReplaceAll(wrapped, hiddenHyphen, "-")
}

// Count returns a number with its noun, as in "1 file" and "2,600 dungeons".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return humanize.Comma(int64(n)) + " " + noun
}

func megabytes(kib int64) string { return fmt.Sprintf("%.1f MB", float64(kib)/1024) }
