// Package page shows results as one HTML file that makes no request: a class's table,
// written a row at a time, or one solution's result.
//
// All text is in the HTML, so a result can be read where scripts are blocked. The scripts
// add the filters, the address and the dungeon viewer.
package page

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/unicode/norm"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict"
	"github.com/dungeonfuzz/dungeonfuzz/internal/verdict/result"
)

//go:embed assets
var assets embed.FS

// The style sheets and scripts of each kind of page, in order.
var (
	singleAssets = []string{"page.css", "result.css", "viewer.css", "dom.js", "search.js", "level.js", "viewer.js", "result.js"}
	classAssets  = slices.Concat(singleAssets, []string{"class.css", "address.js", "filters.js", "class.js"})
)

// Head starts a class's page, under the name of its problem.
func Head(title string) ([]byte, error) { return document("class", title, classAssets, nil) }

// Row returns the part of a class's page that shows one solution.
func Row(r *result.Record) ([]byte, error) { return execute("row", r) }

// Partial returns the notice by which a partial page says so. It may stand wherever a row may.
func Partial(notice string) ([]byte, error) { return execute("partial", notice) }

// Tail ends a class's page.
const Tail = "</table>\n</main>\n</body>\n</html>\n"

// Single returns a whole page that shows one result and nothing else.
func Single(r *result.Record) ([]byte, error) {
	return document("single", r.ProblemOf().Name, singleAssets, r)
}

// document inlines the assets. Its policy forbids every request, and every script but its own.
func document(name, title string, files []string, r *result.Record) ([]byte, error) {
	var style, script []byte
	for _, file := range files {
		text, err := fs.ReadFile(assets, "assets/"+file)
		switch {
		case err != nil:
			return nil, err
		case strings.HasSuffix(file, ".css"):
			style = append(style, text...)
		default:
			script = append(script, text...)
		}
	}
	sum := sha256.Sum256(script)
	return execute(name, map[string]any{
		"Title":  title,
		"Record": r,
		"Style":  template.CSS(style),
		"Script": template.JS(script),
		"Policy": "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'; img-src data:; " +
			"script-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'",
	})
}

func execute(name string, data any) ([]byte, error) {
	var text bytes.Buffer
	err := templates().ExecuteTemplate(&text, name, data)
	return text.Bytes(), err
}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"line":  safe.Line,
		"text":  safe.Text,
		"prose": prose,
		"seeds": seeds,
		// macOS stores names decomposed, and some fonts then draw a Korean syllable as separate letters.
		"name":           func(name string) string { return safe.Line(norm.NFC.String(name)) },
		"commas":         func(n int) string { return humanize.Comma(int64(n)) },
		"megabytes":      func(kib int64) string { return fmt.Sprintf("%.1f", float64(kib)/1024) },
		"wholeMegabytes": func(kib int64) int64 { return kib >> 10 },
		"id":             studentID,
		"file":           studentFile,
		"columnWidth":    columnWidth,
		"cutFirstLine":   func(text string) []string { return strings.SplitN(text, "\n", 2) },
		"otherCauses":    otherCauses,
		"hasEvidence":    hasEvidence,
		"aside":          aside,
		"passed":         passed,
		"total":          total,
		"lineCount":      func(text string) int { return strings.Count(text, "\n") },
		"patch":          patchURL,
		"failure":        newFailure,
		"viewer":         viewerJSON,
		"diff":           diffRows,
	}).ParseFS(assets, "assets/*.html"))
})

// studentFile is the solution's path within its student's folder.
func studentFile(r *result.Record) string {
	if r.StudentFile != "" || r.NoCode && r.Member() != "" {
		return r.StudentFile
	}
	path := "/" + strings.ReplaceAll(r.Solution, `\`, "/") + "/"
	if _, file, found := strings.Cut(path, "/"+r.Student+"/"); found {
		return strings.TrimSuffix(file, "/")
	}
	return r.Solution
}

// studentID is empty if the row's name has the id already.
func studentID(r *result.Record) string {
	if r.Student == r.StudentID || strings.HasSuffix(r.Student, "("+r.StudentID+")") {
		return ""
	}
	return r.StudentID
}

// aside is what the summary adds to the cause: how the program stopped, and its warnings.
func aside(r *result.Record) string {
	return safe.Clip(strings.TrimLeft(strings.TrimPrefix(r.Summary(), r.Group()), ": "), 160)
}

// otherCauses names the faults after the first in a few words each.
func otherCauses(r *result.Record) string {
	var causes []string
	for _, fault := range r.Faults {
		if fault.Cause != "" && fault.Cause != r.Cause() && !slices.Contains(causes, fault.Cause) {
			causes = append(causes, fault.Cause)
		}
	}
	return strings.Join(causes, "; ")
}

func hasEvidence(r *result.Record) bool {
	return len(r.Diagnoses) > 0 || slices.ContainsFunc(r.Faults, func(f result.Fault) bool { return f.Evidence != "" })
}

// columnWidth is the width of an input that is long enough to be printed in columns, or else 0.
func columnWidth(input string) int {
	const linesInOneColumn = 30
	if strings.Count(input, "\n") <= linesInOneColumn {
		return 0
	}
	width := 0
	for line := range strings.Lines(input) {
		width = max(width, len(line))
	}
	return width
}

func passed(tests []result.TestResult) int {
	count := 0
	for _, test := range tests {
		if test.Verdict == verdict.AC {
			count++
		}
	}
	return count
}

func total(groups []result.GroupMark) int {
	points := 0
	for _, group := range groups {
		points += group.Of
	}
	return points
}

// patchURL holds the exact bytes of a diff, whose line ends and encoding HTML text would change.
func patchURL(diff string) template.URL {
	return template.URL("data:application/octet-stream;base64," + base64.StdEncoding.EncodeToString([]byte(diff)))
}
