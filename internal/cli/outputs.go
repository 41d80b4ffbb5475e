package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/dungeonfuzz/dungeonfuzz/internal/report/sheet"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// outputFlags name the files that check and report write results to.
type outputFlags struct {
	csv, html, pages string
	pagesWithFix     bool
	started          time.Time // before the inputs are read, which may take long
}

func (f *outputFlags) define(command *cobra.Command) {
	f.started = time.Now()
	flags := command.Flags()
	flags.StringVar(&f.csv, "csv", "", "write a spreadsheet to `FILE`")
	flags.StringVar(&f.html, "html", "", "write a self-contained page to `FILE`")
	flags.StringVar(&f.pages, "pages", "", "write a page for each student into `DIR`, to hand back")
	flags.BoolVar(&f.pagesWithFix, "pages-with-fix", false, "show the fix on the students' pages")
}

// outputs take each result as it comes.
type outputs []interface {
	Add(*result.Record)
	Interrupt()
	Close() error
}

// open checks that the files, for so many solutions, can be written. It touches none of them.
func (f *outputFlags) open(solutions int) (opened outputs, err error) {
	switch {
	case samePath(f.csv, f.html):
		return nil, fmt.Errorf("--csv and --html both name %s", f.csv)
	case samePath(f.pages, f.csv) || samePath(f.pages, f.html):
		return nil, fmt.Errorf("%s cannot be both the folder of --pages and a file", f.pages)
	case f.pagesWithFix && f.pages == "":
		return nil, errors.New("--pages-with-fix needs --pages DIR")
	case f.pages != "":
		err = mustBeFolder("--pages", f.pages)
		opened = append(opened, &sheet.Pages{Dir: f.pages, WithFix: f.pagesWithFix, Note: note})
	}
	for _, each := range []struct {
		format sheet.Format
		path   string
	}{{sheet.CSV, f.csv}, {sheet.HTML, f.html}} {
		if each.path != "" && err == nil {
			var file *sheet.Sheet
			file, err = sheet.Open(each.format, each.path, solutions, f.started, note)
			opened = append(opened, file)
		}
	}
	return opened, err
}

func samePath(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	a, _ = filepath.Abs(a)
	b, _ = filepath.Abs(b)
	return a == b
}

// mustBeFolder accepts no path, or a folder that can be written or made.
func mustBeFolder(flag, path string) error {
	if path == "" {
		return nil
	}
	if err := outfile.CheckFolder(path); err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	return nil
}

func (o outputs) add(record *result.Record) {
	for _, each := range o {
		each.Add(record)
	}
}

func (o outputs) interrupt() {
	for _, each := range o {
		each.Interrupt()
	}
}

func (o outputs) close() (err error) {
	for _, each := range o {
		err = errors.Join(err, each.Close())
	}
	return err
}
