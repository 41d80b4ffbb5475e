package lang

import (
	"strings"
)

// recipe is one way to compile a source. The cache stores it with the build.
type recipe struct {
	Standard string // what selects the language's version: for most compilers, flags
	Age      age    // of the standard, if it deserves a warning
	Recode   bool   // pass the sources through forceUTF8
	Headers  string // C and C++: the missing standard headers, such as "<cstring> <queue>"
	IntMain  bool   // C++: give main the return type that it lacks
	Helpers  bool   // compile the program's other sources too
}

// age compares a standard with the language's default.
type age string

const (
	older age = "older"
	newer age = "newer"
)

func oneRecipe(*job) []recipe { return []recipe{{}} }

// under returns the recipe under each of the standards.
func (r recipe) under(a age, standards ...string) []recipe {
	var recipes []recipe
	for _, standard := range standards {
		r.Standard, r.Age = standard, a
		recipes = append(recipes, r)
	}
	return recipes
}

func (r recipe) flags() []string { return strings.Fields(r.Standard) }

func (r recipe) text(source []byte) []byte {
	if r.Recode {
		return forceUTF8(source)
	}
	return source
}

// notes tell the user what a judge may not do for them.
func (r recipe) notes() []Note {
	var notes []Note
	if r.Age != "" {
		notes = append(notes, Note{
			string(r.Age) + "-standard",
			"does not compile under the default standard, so it was built with the " + string(r.Age) + " " + r.Standard,
		})
	}
	if r.Headers != "" {
		notes = append(notes, Note{
			"missing-header",
			"lacks #include " + strings.ReplaceAll(r.Headers, " ", " and ") +
				", which was supplied; an older compiler may do without, but a newer one wants the header",
		})
	}
	if r.Helpers {
		notes = append(notes, Note{"several-files", "needs other source files, which were compiled too; a judge takes one file"})
	}
	return notes
}
