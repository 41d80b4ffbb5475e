package sheet

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/dungeonfuzz/dungeonfuzz/internal/report/page"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

// Pages is a folder with one page for each student, to hand back.
type Pages struct {
	Dir     string
	WithFix bool
	// Note is told when a file is kept instead of being replaced.
	Note func(text string)

	taken       map[string]bool // in lower case, as some file systems compare names
	interrupted bool
	err         error
}

// Add writes one student's page. Close reports a failure.
func (p *Pages) Add(record *result.Record) {
	if record.Verdict == "" && record.Student == "" {
		return // such as a mistyped path
	}
	p.err = cmp.Or(p.err, p.write(filepath.Join(p.Dir, p.fileName(record)), record))
}

// Interrupt says that the results still to come were cut short, so they replace no page.
func (p *Pages) Interrupt() { p.interrupted = true }

// Close returns the first error.
func (p *Pages) Close() error { return p.err }

func (p *Pages) write(path string, record *result.Record) error {
	if record.Verdict == "" && !record.NoCode && keepsEarlier(path, "nothing was judged", p.Note) {
		return nil
	}
	if p.interrupted && keepsEarlier(path, "the new check was cut short", p.Note) {
		return nil
	}
	text, err := page.Single(p.forStudent(*record))
	if err == nil {
		err = os.MkdirAll(p.Dir, 0o777)
	}
	if err == nil {
		path, err = p.freePath(path, record)
	}
	if err != nil {
		return err
	}
	body := bytes.NewReader(bytes.TrimSuffix(text, []byte(studentPage.tail)))
	return outfile.Replace(path, func(w io.Writer) error { return studentPage.finish(w, body) })
}

// freePath keeps a file that is not an unchanged page. The new page gets a hash, since NAME-2 may be another student.
func (p *Pages) freePath(path string, record *result.Record) (string, error) {
	kept := studentPage.kind().Check(path)
	if kept == nil {
		return path, nil
	}
	free, err := studentPage.kind().FreePath(strings.TrimSuffix(path, ".html") + hashOf(record) + ".html")
	if err == nil {
		p.Note(fmt.Sprintf("%v. The new page is %s", kept, free))
	}
	return free, err
}

func hashOf(r *result.Record) string { return fmt.Sprintf("-%.4x", sha256.Sum256([]byte(r.SortKey()))) }

var studentPage = Format{name: HTML.name, mark: HTML.mark, before: HTML.before, after: HTML.after, tail: "</html>\n"}

// forStudent leaves out what only the teacher may see, or can use.
func (p *Pages) forStudent(r result.Record) *result.Record {
	paths := []string{r.Solution}
	if absolute, err := filepath.Abs(r.Solution); err == nil {
		paths = append(paths, absolute) // as a script knows itself
	}
	for _, test := range r.Tests {
		paths = append(paths, test.Name)
	}
	withoutFolders := baseNames(paths)
	r.Rename(withoutFolders)
	r.Solution, r.Reproduce, r.NoFix = withoutFolders.Replace(r.Solution), "", ""
	isTeachers := func(n result.Note) bool { return n.ID == "wrong-answer-file" }
	r.Warnings = slices.DeleteFunc(r.Warnings, isTeachers)
	if r.Fix != nil {
		r.Fix.Warnings = slices.DeleteFunc(r.Fix.Warnings, isTeachers)
	}
	if !p.WithFix {
		r.HideEdits()
	}
	return &r
}

// baseNames replaces each of the paths with its last part.
func baseNames(paths []string) *strings.Replacer {
	slices.SortFunc(paths, func(a, b string) int { return len(b) - len(a) }) // the first that matches wins
	var pairs []string
	for _, each := range paths {
		if base := each[strings.LastIndexAny(each, `/\`)+1:]; base != "" {
			pairs = append(pairs, each, base)
		}
	}
	return strings.NewReplacer(pairs...)
}

// fileName names a page as its course site takes it back, or else after its student or its solution. A name that cannot be a
// file's as it is, or that is taken, gets a hash, so that no page replaces another's.
func (p *Pages) fileName(r *result.Record) string {
	const maxBytes = 200
	owner := cmp.Or(r.FeedbackName, r.Student, strings.ReplaceAll(filepath.ToSlash(r.Solution), "/", "_"))
	standIn := '_'
	if r.FeedbackName != "" { // the sites cut a name at its underscores
		standIn = '-'
	}
	name := strings.Map(func(char rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, char) || !unicode.IsGraphic(char) {
			return standIn
		}
		return char
	}, safe.Clip(owner, maxBytes))
	changed := name != owner
	if name = strings.TrimLeft(name, "._"); r.FeedbackName != "" && strings.Count(name, "_") < strings.Count(owner, "_") {
		name = "student_" + name // in place of a name that is empty or a dot
	}
	if changed || name == "" || p.taken[strings.ToLower(name)] {
		name += hashOf(r)
	}
	if p.taken == nil {
		p.taken = map[string]bool{}
	}
	p.taken[strings.ToLower(name)] = true
	return name + ".html"
}
