package lang

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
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

// toUTF8 returns source text as pasting it into a judge would: in UTF-8, with
// no byte order mark. A wrong guess between the legacy encodings garbles only
// comments and messages, as all of them agree on ASCII.
func toUTF8(text []byte) []byte {
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	if utf8.Valid(text) {
		return text
	}
	guesses := []encoding.Encoding{
		unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM),
		korean.EUCKR, simplifiedchinese.GB18030, japanese.ShiftJIS, charmap.ISO8859_1,
	}
	for _, guess := range guesses {
		decoded, err := guess.NewDecoder().Bytes(text)
		if err == nil && !bytes.Contains(decoded, []byte("\uFFFD")) {
			return decoded
		}
	}
	return text
}

const quoted = `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`

// Each of these matches a comment or a literal, so that a scan from the left
// mistakes neither for the other.
var (
	slashCommentOrLiteral = pattern(`//.*|/\*(?s:.*?)\*/|"""(?s:.*?)"""|` + quoted + "|`[^`]*`")
	hashCommentOrLiteral  = pattern(`#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|` + quoted)
)

// codeOnly blanks the comments and literals in source of the C family.
func codeOnly(source []byte) []byte {
	return slashCommentOrLiteral().ReplaceAllLiteral(source, []byte(" "))
}

// followReferences lists the files that source refers to, directly or not.
// The first group of reference is a name, which resolve turns into the paths
// that it may stand for.
func followReferences(path string, source []byte, reference *regexp.Regexp, resolve func(from, name string) []string) []string {
	const most = 1000 // ends a cycle through symbolic links
	var found []string
	seen := map[string]bool{path: true}
	var visit func(from string, text []byte)
	visit = func(from string, text []byte) {
		for _, match := range reference.FindAllSubmatch(text, -1) {
			for _, next := range resolve(from, string(match[1])) {
				if seen[next] || len(found) == most {
					continue
				}
				seen[next] = true
				if text, err := readSource(next); err == nil {
					found = append(found, next)
					visit(next, text)
				}
			}
		}
	}
	visit(path, source)
	return found
}
