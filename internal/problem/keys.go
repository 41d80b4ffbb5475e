package problem

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"

	"github.com/dungeonfuzz/dungeonfuzz/dungeon"
	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/safe"
)

var knownKeys = []string{
	"name", "levels", "rows", "columns", "open", "rock", "start", "exit", "input", "origin", "separator", "blank_line",
	"cases", "max_cases", "terminator", "escaped", "trapped", "corners", "square", "border", "reachable", "same_cell",
	"time_limit", "memory_limit", "sample",
}

// keys hands out the values of a problem file by type, and keeps the first mistake in them.
type keys struct {
	source string
	values map[string]any
	err    error
}

func decodeKeys(source string) (*keys, error) {
	k := &keys{source: source}
	if err := toml.Unmarshal([]byte(source), &k.values); err != nil {
		return nil, syntaxError(source, err)
	}
	for _, key := range slices.Sorted(maps.Keys(k.values)) {
		if !slices.Contains(knownKeys, key) {
			k.fail(key, "unknown key; the keys are %s", strings.Join(knownKeys, ", "))
		}
	}
	return k, k.err
}

// syntaxError quotes the line, and rewords the library's causes that would puzzle someone who is new to TOML.
func syntaxError(source string, err error) error {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	located, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return errors.New(cause)
	}
	line, _ := located.Position()
	found := strings.TrimSpace(strings.Split(source+"\n", "\n")[line-1])
	switch {
	case !utf8.ValidString(found):
		cause = "the file must be saved as UTF-8"
	case strings.Contains(cause, "at start of value"):
		cause = `a value is a number, true, false, [least, most] or "text" in straight quotes`
	case strings.Contains(cause, "cannot have new lines"):
		cause = `a quote is not closed, and text of several lines goes between """ and """`
	}
	return fmt.Errorf("line %d: %q is not TOML: %s", line, safe.Clip(found, 60), cause)
}

// line returns where a key is set, from 1, or 0. The library keeps no places for a file that it has read.
func (k *keys) line(key string) int {
	at := regexp.MustCompile(`(?m)^[ \t\["']*` + regexp.QuoteMeta(key) + `[ \t"']*[=.\]]`).FindStringIndex(k.source)
	if at == nil {
		return 0
	}
	return 1 + strings.Count(k.source[:at[0]], "\n")
}

func (k *keys) fail(key, format string, args ...any) {
	place := safe.Clip(key, 40)
	if line := k.line(key); line > 0 {
		place = fmt.Sprintf("line %d: %s", line, place)
	}
	k.err = cmp.Or(k.err, fmt.Errorf("%s: %s", place, fmt.Sprintf(format, args...)))
}

func (k *keys) has(key string) bool { return k.values[key] != nil }

func (k *keys) require(keys ...string) {
	for _, key := range keys {
		if !k.has(key) {
			k.fail(key, "this key is missing (dungeonfuzz problems boj2178 prints a whole file)")
		}
	}
}

// value returns the value of a key, or fallback if it is not set.
func value[T any](k *keys, key string, fallback T, expected string) T {
	given, ok := k.values[key].(T)
	if !ok && k.has(key) {
		k.fail(key, "expected %s", expected)
	}
	if !ok {
		return fallback
	}
	return given
}

func (k *keys) flag(key string) bool { return value(k, key, false, "true or false, without quotes") }

func (k *keys) number(key string, fallback, least, most int) int {
	expected := fmt.Sprintf("a whole number from %d to %d, without quotes", least, most)
	number := value(k, key, int64(fallback), expected)
	if k.has(key) && (number < int64(least) || number > int64(most)) {
		k.fail(key, "expected %s", expected)
	}
	return int(number)
}

// text returns text of any number of lines.
func (k *keys) text(key string) string {
	text := strings.ReplaceAll(value(k, key, "", "text in quotes"), "\r\n", "\n")
	if strings.ContainsFunc(text, func(char rune) bool { return safe.IsControl(char) && char != '\n' && char != '\t' }) {
		k.fail(key, "%q has a control character", safe.Clip(text, 40))
	}
	return text
}

// oneLine returns text that is not blank, unless the key is not set.
func (k *keys) oneLine(key string) string {
	text := strings.TrimSuffix(k.text(key), "\n")
	if k.has(key) && (strings.TrimSpace(text) == "" || strings.Contains(text, "\n")) {
		k.fail(key, "expected one line of text")
	}
	return text
}

func (k *keys) letter(key string) string {
	letter := []rune(k.text(key))
	if k.has(key) && (len(letter) != 1 || unicode.IsSpace(letter[0]) || letter[0] == unicode.ReplacementChar) {
		k.fail(key, "expected one visible character, found %q", safe.Clip(string(letter), 40))
	}
	return string(letter)
}

func (k *keys) sides(key string) (least, most int) {
	const expected = "[least, most], such as [1, 100]"
	pair := value(k, key, []any{int64(1), int64(1)}, expected)
	var sides []int
	for _, side := range pair {
		if number, whole := side.(int64); whole {
			sides = append(sides, int(min(max(number, 0), dungeon.MaxSide+1)))
		}
	}
	switch {
	case len(pair) != 2 || len(sides) != 2:
		k.fail(key, "expected %s", expected)
	case slices.Min(sides) < 1 || slices.Max(sides) > dungeon.MaxSide:
		k.fail(key, "a side must be from 1 to %d", dungeon.MaxSide)
	case sides[0] > sides[1]:
		k.fail(key, "the least, %d, is above the most, %d", sides[0], sides[1])
	default:
		return sides[0], sides[1]
	}
	return 1, 1
}

func (k *keys) template(key, text string, allowed ...[]string) Template {
	t, err := parseTemplate(text, slices.Concat(allowed...))
	if err != nil {
		k.fail(key, "%v", err)
	}
	return t
}

// limit reads a time or a size, which may be a bare number.
func limit[T any](k *keys, key string, fallback T, parse func(string) (T, error)) T {
	if !k.has(key) {
		return fallback
	}
	parsed, err := parse(fmt.Sprint(k.values[key]))
	if err != nil {
		k.fail(key, "%v", err)
	}
	return parsed
}
