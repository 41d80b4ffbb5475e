package syntax

import (
	"fmt"
	"strings"
	"testing"
)

// outline spells the tree: a letter for each kind, with conditions in brackets and children in parentheses.
func outline(f *File, s *Statement) string {
	text := string("sdelILCBFTM"[s.Kind])
	if s.Condition.Len() > 0 {
		text += "[" + f.Source(s.Condition) + "]"
	}
	if len(s.Children) > 0 {
		text += "("
		for _, child := range s.Children {
			text += outline(f, child)
		}
		text += ")"
	}
	return text
}

func TestStatements(t *testing.T) {
	for _, c := range []struct {
		language     Language
		source, want string
	}{
		{C, "#define N 3 \\\n + 1\nint a[N] = {1}; // {\nint main() { for (;i<n;) if (a) b(); else { ; } do x++; while (y); }", "T(dF(B(L[i<n](I[a](sB(e)))L[y](s)))M)"},
		{CPP, "struct P { int x; P(int a):x(a) {} } s; int main() { rep(i,n) rep(j,m) { queue<pair<int,int>> q; cin >> x; } }", "T(T(dF(B))F(B(L(L(B(ds))))))"},
		{Java, "class A { static int[] d = {1}; void f() { out: while (p) try { g(); } catch (E e) {} switch (c) { case 1: break; } } }", "T(T(dF(B(L[p](C(B(s)B))C(B(ls))))))"},
		{Go, "package main\nvar d = []int{1}\nfunc f() {\n\tfor _, m := range []int{1} {\n\t\tif x := m; x > 0 {\n\t\t\tg()\n\t\t} else {\n\t\t\ty := 1\n\t\t}\n\t}\n}\n", "T(ddF(B(L(B(I[x > 0](B(s)B(d)))))))"},
		{Python, "def f(a):\n\t'''doc\nif'''\n\twhile a // 2: a -= 1 # if\n\tif a in {1: 2}:\n\t\tpass\n\telif b:\n\t\tg(1,\n2)\n\telse: h()\nf(1)", "T(F(B(sL[a // 2](B(s))I[a in {1: 2}](B(e)I[b](B(s)B(s)))))s)"},
	} {
		if f := Parse(c.source, c.language); outline(f, f.Root) != c.want {
			t.Errorf("%s: got %s, want %s", c.language, outline(f, f.Root), c.want)
		}
	}
}

func TestVariablesInScope(t *testing.T) {
	for _, c := range []struct {
		language     Language
		source, want string
	}{
		{CPP, "#define N 9\nchar g[N][N]; void f(int a) { { int gone; } vector<int> v, *p; v[0]; HERE; int late; }", "g:char:2 a:int:0 v:vector<int>:1 p:vector<int>*:0 N:int:0"},
		{Java, "class A { void f() { for (int i = 0;;) { Map<A, B> m = new Map<A, B>(); HERE(); } } static int[][] d; }", "i:int:0 m:Map<A, B>:0 d:int[][]:2"},
		{Go, "package main\nfunc f(a, b int) {\n\tx, _ := 1, 2\n\tHERE()\n}\nvar (\n\tq []int\n)\n", "a::0 b:int:0 x::0 q:[]int:0"},
		{Python, "def f(a):\n  x, g[i] = 1, 2\n  HERE()\ndef h(b): pass\nfor i in g: g = g[0][0]\n", "a::0 x::0 i::0 g::2"},
	} {
		f := Parse(c.source, c.language)
		var got []string
		for i := range f.Tokens {
			for _, v := range f.Visible(i) {
				if f.At(i) == "HERE" {
					got = append(got, fmt.Sprint(v.Name, ":", v.Type, ":", v.Rank))
				}
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %s", c.language, got, c.want)
		}
	}
}
