package terminal

import "testing"

func TestWrappingKeepsFlagsAndNamesWhole(t *testing.T) {
	for text, want := range map[string]string{
		"raise it with --time-limit":            "raise it with\n--time-limit",
		"see a/very-long/path/to/a/file.in now": "see\na/very-long/path/to/a/file.in\nnow",
		"\x1b[1mBold:\x1b[0m fits in twenty":    "\x1b[1mBold:\x1b[0m fits in twenty",
		"张三张三张三 李四李四李四":                         "张三张三张三\n李四李四李四",
		"a-b-c-d-e-f-g-h-i j":                   "a-b-c-d-e-f-g-h-i j",
		"a-b-c-d-e-f-g-h-i jkl":                 "a-b-c-d-e-f-g-h-i\njkl",
	} {
		if got := wrap(text, 20); got != want {
			t.Errorf("%q is wrapped as %q, want %q", text, got, want)
		}
	}
}
