package syntax

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// outline spells the tree: a letter for each kind, with conditions in brackets, children in parentheses and closures in braces.
func outline(f *File, s *Statement) string {
	text := string("sdelILCBFTM"[s.Kind])
	if s.Condition.Len() > 0 {
		text += "[" + f.Source(s.Condition) + "]"
	}
	list := func(open, end string, statements []*Statement) {
		if len(statements) > 0 {
			text += open
			for _, inner := range statements {
				text += outline(f, inner)
			}
			text += end
		}
	}
	list("(", ")", s.Children)
	list("{", "}", s.Closures)
	return text
}

type example struct {
	language     Language
	source, want string
}

func check(t *testing.T, describe func(*File) string, examples ...example) {
	t.Helper()
	for _, e := range examples {
		if got := describe(Parse(e.source, e.language)); got != e.want {
			t.Errorf("%s %q:\n got %s\nwant %s", e.language, e.source, got, e.want)
		}
	}
}

func TestTokens(t *testing.T) {
	check(t, func(f *File) string {
		var texts []string
		for _, token := range f.Tokens {
			texts = append(texts, []string{"", "n:", "#:", "q:"}[token.Kind]+token.Text)
		}
		return strings.Join(texts, " ")
	},
		example{CPP, "x = 1'000'000'000LL + 0x3f'3f + 'a';", "n:x = #:1'000'000'000LL + #:0x3f'3f + q:'a' ;"},
		example{C, "1e9+.5f-1.e-3 /* no */ a->b>>=c++ // no", "#:1e9 + #:.5f - #:1.e-3 n:a -> n:b >>= n:c ++"},
		example{C, "# define S(x) #x \\\r\n+1\n#if A\nb", `n:b n:S ( n:x ) n:x \ + #:1`},
		example{Java, `"a\"b" '\'' 1_000L a**b`, `q:"a\"b" q:'\'' #:1_000L n:a * * n:b`},
		example{Python, "[0for _ in a]or 1if b else 0or 1else", "[ #:0 n:for n:_ n:in n:a ] n:or #:1 n:if n:b n:else #:0 n:or #:1 n:else ;"},
		example{Python, "a = --b // 2 ** c[::1] # it's \\\nd = \\\n '''x\n'y''';", "n:a = - - n:b // #:2 ** n:c [ : : #:1 ] ; n:d = q:'''x\n'y''' ;"},
		example{Python, "if a:\n\tb\n        c\nd", "n:if n:a { n:b ; n:c ; } ; n:d ;"},
		example{Go, "a++\nb +\n`c\n` + d()\n", "n:a ++ ; n:b + q:`c\n` + n:d ( ) ;"},
	)
}

func TestStatements(t *testing.T) {
	check(t, func(f *File) string { return outline(f, f.Root) },
		example{C, "#define N 3 \\\n + 1\nint a[N] = {1}; // {\nint main() { for (;i<n;) if (a) b(); else { ; } do x++; while (y); }", "T(dF(B(L[i<n](I[a](sB(e)))L[y](s)))M)"},
		example{C, "enum E {A}; int f(); record g() { pass = 1; ok && h(); end: return; }", "T(ddF(B(ssls)))"},
		example{CPP, "struct P { int x; P(int a):x(a) {} } s; int main() { rep(i,n) rep(j,m) { queue<pair<int,int>> q; cin >> x; } }", "T(T(dF(B))F(B(L(L(B(ds))))))"},
		example{CPP, "namespace n { class C { public: C& operator=(C o) { f(); } }; } int x{1};", "T(T(T(lF(B(s))))d)"},
		example{CPP, "void f() { auto g = [&](int a) -> int { if (a) return b[0](1); }; sort(v, []{ h([] { i(); }); }); int c[1]{2}; }", "T(F(B(d{F(B(I[a](s)))}s{F(B(s{F(B(s))}))}d)))"},
		example{Java, "class A { static int[] d = {1}; void f() { out: while (p) try { g(); } catch (E e) {} switch (c) { case 1: break; } } }", "T(T(dF(B(L[p](C(B(s)B))C(B(ls))))))"},
		example{Java, "class A { enum E {B} static { a(); } record P(int z) {} void f() { Scanner in = g((a, b) -> { return a; }, c -> { h(); }, d -> e); } }", "T(T(dF(B(s))TF(B(d{F(B(s))F(B(s))}))))"},
		example{Go, "package main\nvar d = []int{1}\nfunc f() {\n\tfor _, m := range []int{1} {\n\t\tif x := m; x > 0 {\n\t\t\tg()\n\t\t} else {\n\t\t\ty := 1\n\t\t}\n\t}\n}\n", "T(ddF(B(L(B(I[x > 0](B(s)B(d)))))))"},
		example{Go, "func f() {\nvar g func(int) int\ng = func(a int) int { for a > 0 { a-- }; return a }\ndefer func() { h() }()\n}", "T(F(B(ds{F(B(L[a > 0](B(s))s))}s{F(B(s))})))"},
		example{Python, "def f(a):\n\t'''doc\nif'''\n\twhile a // 2: a -= 1 # if\n\tif a in {1: 2}:\n\t\tpass\n\telif b:\n\t\tg(1,\n2)\n\telse: h()\nf(1)", "T(F(B(sL[a // 2](B(s))I[a in {1: 2}](B(e)I[b](B(s)B(s)))))s)"},
	)
}

// describeVisible lists the variables at the name HERE, as name:type:rank.
func describeVisible(f *File) string {
	var all []string
	for _, v := range f.Visible(slices.IndexFunc(f.Tokens, func(t Token) bool { return t.Text == "HERE" })) {
		text := fmt.Sprint(v.Name, ":", v.Type, ":", v.Rank)
		if v.Value.Len() > 0 {
			text += "=" + f.Source(v.Value)
		}
		if v.Constant {
			text += "!"
		}
		if v.Parameter {
			text += "?"
		}
		all = append(all, text)
	}
	return strings.Join(all, " ")
}

func TestVariablesInScope(t *testing.T) {
	check(t, describeVisible,
		example{CPP, "#define N 9\nchar g[N][N]; void f(int a) { { int gone; } vector<int> v, *p; v[0]; HERE; int late; } int later;", "g:char:2 a:int:0? v:vector<int>:1 p:vector<int>*:0 N:int:0=9!"},
		example{C, "#define F(x) 1\n#define M (-1)\n#define T int\n#define E\nstatic const unsigned long n = 2; int g(int), h(); struct P { int z; } q[9]; void f() { HERE; }", "n:unsigned long:0=2! q:P:1 M:int:0=(-1)!"},
		example{CPP, "void f(bool ok) { if (ok && grid[z] != '#') while (a * b) if (int c = 1) HERE; }", "ok:bool:0? c:int:0=1"},
		example{CPP, "int j; void f() { rep(i, n) rep(j, m) FOR(k, 0, c) forever(x) { HERE; } }", "j:int:0 i:int:0 k:int:0"},
		example{CPP, "int a; void f() { char a{1}; auto&& [z, y] = p; std::map<int, P>::iterator i; for (auto& m : v) HERE; }", "a:char:0={1} z::0 y::0 i:std::map<int, P>::iterator:0 m:auto:0"},
		example{CPP, "void f() { function<int(int)> g; g = [&](int z) { int y; HERE; }; }", "g:function<int(int)>:0 z:int:0? y:int:0"},
		example{Java, "class A { void f() { for (int i = 0;;) { Map<A, B> m = new Map<A, B>(), n; HERE(); } } static int[][] d; }", "i:int:0=0 m:Map<A, B>:0=new Map<A, B>() n:Map<A, B>:0 d:int[][]:2"},
		example{Java, "class A { void f(Scanner in) { g((a, b) -> { h(c -> { HERE(); }); }); } }", "in:Scanner:0? a::0? b::0? c::0?"},
		example{Go, "package main\nfunc f(a, b int) {\n\tx, _ := 1, 2\n\tfor i := range a { HERE() }\n}\nvar (\n\tq []int\n)\nconst n = 3\n", "a::0? b:int:0? x::0=1 i::0 q:[]int:0 n::0=3!"},
		example{Python, "INF = 10**9\nTOP = float('inf')\nN = 0\nMAP = 3 * [0]\nbig = 9\nHERE", "INF::0=10**9! TOP::0=float('inf')! N::0=0 MAP::0=3 * [0] big::0=9"},
		example{Python, "def f(a, n=m):\n  x, g[i] = 1, 2\n  new = x = s.t = 3\n  HERE(f'{x}')\ndef h(b): pass\nfor i in g: g = g[0][0]\n", "a::0? n::0? x::0 new::0=3 i::0 g::2=g[0][0]"},
	)
}

func TestReached(t *testing.T) {
	check(t, func(f *File) string {
		var marks []string
		for _, s := range f.Reached() {
			if mark := f.At(s.From + 1); s.Kind == Simple && strings.HasPrefix(mark, "in_") {
				marks = append(marks, mark[3:])
			} else if s.Kind == Macro {
				marks = append(marks, f.At(s.From))
			}
		}
		return strings.Join(marks, " ")
	},
		example{C, "#define USED b()\n#define UNUSED c()\nint a() { return in_a; } int b() { return in_b + b(); } int c() { return in_c + a(); } int main() { USED; }", "b USED"},
		example{CPP, `template <class T, class U> struct Tree { int f() { return in_tree; } };
			struct P { bool operator<(P o) { return in_less; } }; struct Q { Q() { return in_q; } } q;
			bool operator>(P a, P b) { return in_greater; } int main() { run([] { return in_lambda; }); }`, "less q greater lambda"},
		example{CPP, "template <class T, class U> struct Tree { int f() { return in_tree; } }; int main() { Tree<int, int> t; }", "tree"},
		example{Java, `class Main { static int a() { return in_a; } static int b() { return in_b; } public void run() { return in_run; }
			public static void main() { b(); } } class Unused { int f() { return in_f; } }`, "b run"},
		example{Go, "func init() { return in_init }\nfunc (h H) Len() { return in_len }\nfunc a() { return in_a }\nfunc main() { return in_main }", "init len main"},
		example{Python, "def a(): return in_a\ndef b():\n  def c(): return in_c\n  return in_b\nb()", "c b"},
	)
}

func TestQuestionsAboutSpans(t *testing.T) {
	f := Parse("void f() {\r\n\t if (a || b && c[i][j + 1] || g(d, e)) x.y = p ? q && r : s;\r\n}", C)
	branch := f.Root.Children[0].Children[0].Children[0]
	sources := func(spans []Span) (texts []string) {
		for _, s := range spans {
			texts = append(texts, f.Source(s))
		}
		return texts
	}
	operands, body := f.Operands(branch.Condition), branch.Children[0]
	indices, next := f.Subscripts(operands[1].From + 2)
	blanks, first := f.Indentation(branch.From)
	_, bodyIsFirst := f.Indentation(body.From)
	got := fmt.Sprintf("%q %q %q %q %s %q %v %v %q", sources(operands), sources(f.Operands(operands[1])), sources(f.Operands(body.Head)),
		sources(indices), f.At(next), blanks, first, bodyIsFirst, f.Newline())
	if want := `["a" "b && c[i][j + 1]" "g(d, e)"] ["b" "c[i][j + 1]"] ["x.y = p ? q && r : s"] ["i" "j + 1"] || "\t " true false "\r\n"`; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if f.Find(branch.Condition, ",") >= 0 || !f.Mentions(branch.Condition, ",") || f.Mentions(branch.Condition, "x if") {
		t.Error("Find must skip brackets, and Mentions must look inside them and no further")
	}
	if f.IsMember(body.From) || !f.IsMember(body.From+2) || f.Runs(f.Root.Children[0]) || !f.Runs(body) {
		t.Error("y is the only member, and the function is a definition whose body runs")
	}
}
