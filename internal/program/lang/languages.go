package lang

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/program/proc"
)

// languages are the languages that can be built. Each is defined in a file lang_NAME.go.
var languages = []*language{c, cpp, golang, rust, java, kotlin, csharp, python, javascript}

// language is all that differs between one language and the next.
type language struct {
	name       string
	extensions []string
	tool       *tool // the compiler or the interpreter
	// alternative builds the language if the tool is missing.
	alternative  *language
	runtime      *runtimeTraits
	sanitizes    bool
	hashComments bool // comments start with #, not with //
	// interpreted means that the tool only checks the syntax, and the source is the product.
	interpreted bool
	// trivial is a right program. If it fails to compile too, the machine or
	// the flags are at fault.
	trivial string

	// dependencies reads the user's other files that the source may need. It may be nil.
	dependencies func(*job) []sourceFile
	// recipes lists the ways to compile, the most usual first.
	recipes func(*job) []recipe
	// retry returns the recipes that may mend a failure, to be tried next. It may be nil.
	retry func(*job, recipe, diagnostics) []recipe
	// cause explains a failure that nothing mended, or returns "". It may be nil.
	cause func(*job, diagnostics) string
	// sources returns the files to compile, the copy of the solution first.
	sources func(*job, recipe) []sourceFile
	// arguments make the tool compile the files at these paths into the folder out.
	arguments func(j *job, r recipe, sources []string, out string) proc.Spec
	// launch tells the program how to start what was built in folder.
	launch func(j *job, folder string, p *Program) error
}

func languageOfExtension(path string) *language {
	extension := strings.ToLower(filepath.Ext(path))
	for _, l := range languages {
		if slices.Contains(l.extensions, extension) {
			return l
		}
	}
	return nil
}
