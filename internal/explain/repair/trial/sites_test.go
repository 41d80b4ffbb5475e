package trial

import (
	"slices"
	"strings"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/edit"
	"github.com/dungeonfuzz/dungeonfuzz/internal/explain/repair/syntax"
)

func TestSitesAreWhatARunningProgramCanChoose(t *testing.T) {
	for _, c := range []struct {
		language   syntax.Language
		text, want string
	}{
		{syntax.C, "int n = 1; void f() { int a[2] = {3, 4}; static int s = 5; a[n] = 6; }", "^ v:3 v:4 ^ ^ s:a[n] = 6; v:n ^"},
		{syntax.C, "void f() { for (i = 0; a && b; i++) x(); return; }", "^ s:for (i = 0; a && b; i++) x(); e:i = 0 c:a && b c:a c:b e:i++ s:x(); ^ s:return;"},
		{syntax.CPP, "const int N = 9, D[] = {1}; int g = 2; void f() { for (int i = 7;;) break; }", "v:1 v:2 ^ s:for (int i = 7;;) break; v:7 s:break; ^"},
		{syntax.Java, `class A { void f() { String t = "s"; while (true) if (b) return; } }`, "^ ^ s:while (true) if (b) return; s:if (b) return; c:b s:return; ^"},
		{syntax.Go, "package main\nvar a, b, c = -1, x, 1 + 2\n", "v:-1"},
	} {
		var got []string
		for _, s := range findSites(syntax.Parse(c.text, c.language)) {
			if text := c.text[s.start:s.end]; !strings.HasPrefix(text, "{") { // a function's whole body is one too
				got = append(got, []string{"^", "s:", "c:", "v:", "e:"}[s.kind]+text)
			}
		}
		if got := strings.Join(got, " "); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestAnEditGoesToTheSmallestSiteAroundIt(t *testing.T) {
	const text = "int a[9]; void f() { if (x < 1 && y) g(); h(); }"
	sites := findSites(syntax.Parse(text, syntax.C))
	at := func(old, changed string, role edit.Role) edit.Edit {
		start := strings.Index(text, old)
		if role == edit.NewStatement {
			return edit.Edit{Start: start, End: start, Text: changed, Role: role}
		}
		return edit.Edit{Start: start, End: start + len(old), Text: changed, Role: role}
	}
	for want, edits := range map[string][]edit.Edit{
		"x <= 1":                {at("int", "#include <a>\n", edit.Include), at("<", "<=", edit.Replacement)},
		"x < 1 || y":            {at("&&", "||", edit.Replacement)},
		"x <= 1 || y":           {at("<", "<=", edit.Replacement), at("&&", "||", edit.Replacement)},
		"z,k();":                {at("y", "z", edit.Replacement), at("h()", "k()", edit.Replacement)},
		"k();":                  {at("if", "k();", edit.NewStatement)},
		"if (x < 1 && y) {g();": {at("g()", "{", edit.NewStatement)},
		"":                      {at("9", "99", edit.Replacement)},
	} {
		choices, fits := choicesFor(text, sites, nil, edits)
		var got []string
		for _, c := range choices {
			got = append(got, c.text)
		}
		if strings.Join(got, ",") != want || fits != (want != "") {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestJavaAndGoGetWhatTheirCompilersCannotInfer(t *testing.T) {
	for text, want := range map[string]string{
		"class A { int n; A() { } void f() { int a, b = 1, c[]; boolean d; P e; for (int i; ; ) g(); } int h() { return 1; } }": "class A { int n; A() { } " +
			"void f() { int a=0, b = 1, c[]; boolean d=false; P e=null; for (int i=0; ; ) g(); } int h() {if(true){ return 1; }throw new Error();} }",
		"class A { public static void main(String[] a) { F f = () -> { return 1; }; G g = () -> { return; }; } }": "class A { public static void main(String[] a) {" +
			"DfDriver.takeOver(); F f = () -> {if(true){ return 1; }throw new Error();}; G g = () -> { return; }; } }",
		"func a() { }\nfunc b() int { }\nfunc (t T) c() { }\nfunc (t T) d() (e, f int) { }\n": "func a() { }\nfunc b() int {{ }; panic(0) }\n" +
			"func (t T) c() { }\nfunc (t T) d() (e, f int) {{ }; panic(0) }\n",
	} {
		language := map[bool]syntax.Language{true: syntax.Java, false: syntax.Go}[strings.HasPrefix(text, "class")]
		inserts := dialects[language].inserts(syntax.Parse(text, language))
		slices.SortStableFunc(inserts, func(a, b edit.Edit) int { return a.Start - b.Start })
		got := text
		for _, e := range slices.Backward(inserts) {
			got = got[:e.Start] + e.Text + got[e.Start:]
		}
		if got != want {
			t.Errorf(" got %s\nwant %s", got, want)
		}
	}
}

func TestUndefinedBehaviourIsExposedOnceAndOnlyInC(t *testing.T) {
	c, java := NewBench(syntax.Parse("", syntax.C), nil, nil), NewBench(syntax.Parse("", syntax.Java), nil, nil)
	if got := []bool{c.ExposeUndefined(), c.ExposeUndefined(), java.ExposeUndefined()}; !slices.Equal(got, []bool{true, false, false}) {
		t.Errorf("got %v", got)
	}
}
