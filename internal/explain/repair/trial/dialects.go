package trial

import (
	"cmp"
	_ "embed" // for the drivers
	"strings"
	"time"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

var (
	//go:embed drivers/driver.c
	cDriver string
	//go:embed drivers/Driver.java
	javaDriver string
	//go:embed drivers/driver.go.txt
	goDriver string
	//go:embed drivers/driver.py
	pythonDriver string
)

// A dialect is how one language holds and runs many candidates.
type dialect struct {
	// forms spell each kind of site. Python has none: it compiles each candidate as it runs.
	forms    map[siteKind]form
	inserts  func(*syntax.File) []edit.Edit
	appended string
	adapt    *strings.Replacer
	flags    []string
	// One build takes at most this many candidates, and bytes of variants.
	candidates, bytes int
	// A right program needs at most floor, and perCell for each cell, when it is not optimised.
	floor, perCell time.Duration
	// start is what it usually costs to start one candidate.
	start time.Duration
}

// A form is the text before a site's original, for each of its variants, and after them.
// SITE stands for its number. A variant starts a line, so that an error names it.
type form struct{ open, variant, close string }

func cLike(at, pick, toBool, discard string) map[siteKind]form {
	choose := func(cast string) form {
		return form{"\n(" + at + "==0?" + cast + "(", "\n):" + pick + "==%d?" + cast + "(%s", "\n):" + cast + "(ORIGINAL))"}
	}
	branch := "\n}else if(" + pick + "==%d){%s"
	return map[siteKind]form{
		gapSite:       {"\nif(" + pick + "==0){", branch, "\n}"},
		statementSite: {"{\nif(" + at + "==0){", branch, "\n}}"},
		conditionSite: choose(toBool), valueSite: choose(""), effectSite: choose(discard),
	}
}

func goChoice(typeName string) form {
	return form{"(func() " + typeName + " {\nswitch dfAt(SITE) { case 0: return ", "\ncase %d: return %s", "\n}\npanic(0)}())"}
}

var cDialect = &dialect{
	forms: cLike("df_at(SITE)", "df_pick[SITE]", "!!", "(void)"),
	inserts: func(f *syntax.File) []edit.Edit {
		const names = "extern int df_pick[], df_cover; void df_reached(int);"
		prelude := names
		if f.Language == syntax.CPP {
			prelude = `extern "C" {` + names + "}"
		}
		return []edit.Edit{{Text: prelude + "\nstatic int df_at(int site) { if (df_cover) df_reached(site); return df_pick[site]; }\n"}}
	},
	adapt:      strings.NewReplacer("std::memset(", "__builtin_memset(", "memset(", "__builtin_memset("), // the header may be missing
	flags:      []string{"-O0", "-w", "-Wno-narrowing", "-pipe"},
	candidates: 500, bytes: 40_000, floor: 6 * time.Millisecond, perCell: 4 * time.Microsecond, start: time.Millisecond,
}

var dialects = map[syntax.Language]*dialect{
	syntax.C: cDialect, syntax.CPP: cDialect,
	syntax.Java: {
		forms: cLike("DfDriver.at(SITE)", "DfDriver.pick[SITE]", "", ""), inserts: javaInserts, appended: javaDriver,
		adapt: strings.NewReplacer("System.exit(", "DfDriver.exit("), flags: []string{"-Xmaxerrs", "10000", "-g:none"},
		candidates: 400, bytes: 20_000, floor: 30 * time.Millisecond, perCell: 20 * time.Microsecond, start: 8 * time.Millisecond,
	},
	syntax.Go: {
		forms: map[siteKind]form{
			gapSite:       {";if dfPick[SITE]==0 {", "\n} else if dfPick[SITE]==%d { %s", "\n};"},
			statementSite: {"{\nif dfAt(SITE)==0 { ", "\n} else if dfPick[SITE]==%d { %s", "\n}}"},
			conditionSite: goChoice("bool"), valueSite: goChoice("int"),
		},
		inserts: goInserts, appended: goDriver, adapt: strings.NewReplacer(), flags: []string{"-gcflags=-e -N -l"},
		candidates: 700, bytes: 80_000, floor: 8 * time.Millisecond, perCell: 4 * time.Microsecond, start: 2 * time.Millisecond,
	},
	syntax.Python: {floor: 6 * time.Millisecond, perCell: 30 * time.Microsecond, start: 4 * time.Millisecond},
}

// javaInserts hands main to the driver. It also satisfies the compiler's flow analysis, which
// cannot see that one branch of a choice always runs: locals get a value, and methods an ending.
func javaInserts(f *syntax.File) (inserts []edit.Edit) {
	insert := func(at int, text string) { inserts = append(inserts, edit.Edit{Start: at, Text: text}) }
	for _, s := range f.Statements {
		if s.Kind != syntax.Function || len(s.Children) == 0 {
			continue
		}
		name, body := f.Find(s.Head, "(")-1, s.Children[0]
		if f.Is(name, "main") {
			insert(f.Tokens[body.From].End, "DfDriver.takeOver();")
		}
		if name > s.From && !f.Is(name-1, "void public private protected") || returnsAValue(f, s) {
			insert(f.Tokens[body.From].Start, "{if(true)")
			insert(f.Tokens[body.To-1].End, "throw new Error();}")
		}
	}
	for _, v := range f.Variables {
		s := f.Tokens[v.Token].Statement
		isLocal := s.Kind == syntax.Declaration && f.Runs(s) || s.Kind == syntax.Loop && f.Is(v.Token+1, ", ;")
		if isLocal && v.Value.Len() == 0 && len(v.Dimensions) == 0 {
			zero := map[string]string{"boolean": "false", "int": "0", "long": "0", "char": "0", "short": "0", "byte": "0", "double": "0"}[v.Type]
			insert(f.Tokens[v.Token].End, "="+cmp.Or(zero, "null"))
		}
	}
	return inserts
}

// goInserts adds the driver's imports, and ends each function in a way that the compiler accepts.
func goInserts(f *syntax.File) (inserts []edit.Edit) {
	for _, s := range f.Statements {
		if f.Is(s.From, "package") && s.Len() > 1 && s != f.Root {
			inserts = append(inserts, edit.Edit{
				Start: f.Tokens[s.From+1].End,
				Text:  `; import (dfbytes "bytes"; dffmt "fmt"; dfos "os"; dfsyscall "syscall"; dftime "time")`,
			})
		}
		if s.Kind == syntax.Function && len(s.Children) > 0 && hasResults(f, s) {
			body := s.Children[0]
			inserts = append(inserts, edit.Edit{Start: f.Tokens[body.From].Start, Text: "{"}, edit.Edit{Start: f.Tokens[body.To-1].End, Text: "; panic(0) }"})
		}
	}
	return inserts
}

// returnsAValue tells what a lambda does not declare.
func returnsAValue(f *syntax.File, function *syntax.Statement) bool {
	for i := function.From; i < function.To; i++ {
		if f.Is(i, "return") && !f.Is(i+1, ";") && f.Tokens[i].Statement.Within(syntax.Function) == function {
			return true
		}
	}
	return false
}

func hasResults(f *syntax.File, function *syntax.Statement) bool {
	name := function.From + 1
	if f.At(name) == "(" && function.Parent == f.Root { // a receiver
		name = f.Skip(name)
	}
	return f.Skip(f.Find(syntax.Span{From: name, To: function.Head.To}, "(")) < function.Head.To
}
