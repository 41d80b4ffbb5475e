package safe

import "testing"

func TestOtherPeoplesTextStaysText(t *testing.T) {
	for _, c := range [][2]string{
		{Line("상범\x1b[2J\n\u202e\u009b\xff"), `상범\x1b[2J\x0a\u202e\u009b\xff`},
		{Text("a\r\n\tb\rc"), "a\n\tb\\x0dc"},
		{Clip("地牢大师", 7), "地牢..."},
		{Command("\xb1\xe8's.cpp"), `$'\xb1\xe8\x27s.cpp'`},
		{Clip("short", 5), "short"},
		{Command("check", "상범.cpp", "", "a b", "it's", "$(x)"), `check 상범.cpp '' 'a b' 'it'\''s' '$(x)'`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
