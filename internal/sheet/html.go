package sheet

import (
	"bytes"
	"crypto/sha256"
	_ "embed" // for the parts of the page
	"encoding/base64"
	"fmt"
	"html/template"
	"sync"

	"github.com/dungeonfuzz/dungeonfuzz/internal/outfile"
	"github.com/dungeonfuzz/dungeonfuzz/internal/result"
	"github.com/dungeonfuzz/dungeonfuzz/internal/safe"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/table.js
	tableJS string
	//go:embed page/viewer.js
	viewerJS string
)

// HTML is one page that needs nothing else. Its policy forbids every request, and
// every script but its own.
var HTML = Format{
	Kind: outfile.Kind{
		Name: "a page from dungeonfuzz",
		Matches: func(head []byte) bool {
			return bytes.Contains(head, []byte(`<meta name="generator" content="dungeonfuzz">`))
		},
	},
	head: htmlHead,
	row:  func(r *result.Record) ([]byte, error) { return execute("row", r) },
	tail: "</table>\n</main>\n</body>\n</html>\n",
}

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("page").Funcs(template.FuncMap{
		"line":      safe.Line,
		"text":      safe.Text,
		"megabytes": func(kib int64) string { return fmt.Sprintf("%.1f", float64(kib)/1024) },
	}).Parse(pageHTML))
})

func htmlHead() ([]byte, error) {
	script := viewerJS + tableJS
	sum := sha256.Sum256([]byte(script))
	return execute("head", map[string]any{
		"Style":  template.CSS(pageCSS),
		"Script": template.JS(script),
		"Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-" +
			base64.StdEncoding.EncodeToString(sum[:]) + "'",
	})
}

func execute(name string, data any) ([]byte, error) {
	var text bytes.Buffer
	err := page().ExecuteTemplate(&text, name, data)
	return text.Bytes(), err
}
