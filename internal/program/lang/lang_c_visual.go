package lang

import (
	"regexp"
	"slices"
	"strings"
)

// visualHabits are what Microsoft's compiler or library has, and others on Linux and macOS lack.
var visualHabits = []struct {
	name   func() *regexp.Regexp
	advice string
}{
	{pattern(`\b(?:[fs]?scanf|[fs]?printf|gets|f(?:re)?open|strn?(?:cpy|cat)|strtok|memcpy)_s\b`), "use the standard function without _s, with its own arguments"},
	{pattern(`\b(?i:stdafx|pch|tchar|conio|windows|intrin|targetver|sdkddkver)\.h\b`), "remove the #include"},
	{pattern(`\b__int64\b`), "write long long"},
	{pattern(`\b_(?:tmain|TCHAR)\b`), "write int main()"},
	{pattern(`\b__(?:min|max)\b`), "drop the underscores"},
}

// visualCause lists every habit in the source once one is among the errors,
// as a missing header stops the compiler before it meets the others.
func visualCause(j *job, d diagnostics) string {
	code := j.language.codeOnly(j.source)
	written := string(code) + strings.Join(firstGroups(includeLine(), j.source), " ")
	var habits []string
	blamed := false
	for _, habit := range visualHabits {
		if name := habit.name().FindString(written); name != "" {
			habits = append(habits, name+" ("+habit.advice+")")
			blamed = blamed || slices.ContainsFunc(d.errors(), habit.name().MatchString)
		}
	}
	if j.language.name == "C++" && voidMain().Match(code) {
		habits, blamed = append(habits, "void main (write int main)"), true
	}
	if !blamed {
		return ""
	}
	return "Visual C++ only, or at most Windows only: " + strings.Join(habits, "; ") + "."
}
