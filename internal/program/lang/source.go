package lang

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// pattern compiles a regular expression on first use, to keep it out of the
// start-up of every command and supervisor.
func pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

const largestSource = 16 * mebibyte

// readSource reads a regular file of a sane size. Source text chooses some of
// the paths, and may name a device.
func readSource(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > largestSource {
		return nil, fmt.Errorf("%s is not a source file of at most %d MB", path, largestSource/mebibyte)
	}
	return readAtMost(path, largestSource)
}

func readAtMost(path string, size int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, size))
}

// In GBK and Shift JIS the second byte of a character can be a backslash. At
// the end of a // comment, C would take it to continue the comment.
var trailByteInComment = pattern(`(//.*[^\x00-\x7f])\\([ \t\r]*\n)`)

// decodeSource honours a byte order mark, and otherwise keeps the encoding.
func decodeSource(text []byte) []byte {
	text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // these decoders never fail
	if !bytes.Contains(text, []byte("\n")) {                               // classic Mac OS's line ends, which Go and Rust do not know
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	if utf8.Valid(text) {
		return text
	}
	return trailByteInComment().ReplaceAll(text, []byte("${1}_$2"))
}

var codingLine = pattern(`\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+`)

// forceUTF8 serves compilers that refuse anything else. If the text is not
// UTF-8, each byte above 127 becomes a letter of its own, so that comments,
// strings and names in any encoding compile. Python's coding line is corrected.
func forceUTF8(text []byte) []byte {
	if !utf8.Valid(text) {
		var letters []rune
		for _, b := range text {
			letters = append(letters, rune(b)+rune(b&0x80)) // U+0100 to U+017F are all letters
		}
		text = []byte(string(letters))
	}
	return codingLine().ReplaceAll(text, []byte("${1}utf-8"))
}

const quoted = `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`

// Each of these matches a comment or a literal, so that a scan from the left
// mistakes neither for the other.
var (
	slashCommentOrLiteral = pattern(`//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|` + quoted + "|`[^`]*`")
	hashCommentOrLiteral  = pattern(`#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|` + quoted)
)

func commentOrLiteral(hashComments bool) *regexp.Regexp {
	if hashComments {
		return hashCommentOrLiteral()
	}
	return slashCommentOrLiteral()
}

// codeOnly drops the comments of a source, and empties its literals.
func (l *language) codeOnly(source []byte) []byte {
	return commentOrLiteral(l.hashComments).ReplaceAllFunc(source, func(token []byte) []byte {
		if isComment(token) {
			return []byte(" ")
		}
		return []byte(`""`)
	})
}

func isComment(token []byte) bool { return token[0] == '/' || token[0] == '#' }

// sourceFile is a file of the user's, or one for the compiler.
type sourceFile struct {
	name string
	text []byte
}

// oneSource gives the compiler just a copy of the solution, under this name.
func oneSource(name string) func(*job, recipe) []sourceFile {
	return func(j *job, r recipe) []sourceFile { return []sourceFile{{name, r.text(j.source)}} }
}

// writeSources saves files in a folder, and returns their paths.
func writeSources(folder string, files []sourceFile) ([]string, error) {
	var paths []string
	for _, file := range files {
		path := filepath.Join(folder, file.name)
		if err := writeFile(path, file.text); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// writeFile is os.WriteFile that makes the folders too.
func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}
