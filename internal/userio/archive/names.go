package archive

import (
	"archive/zip"
	"encoding/binary"
	"hash/crc32"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
)

// Names reads the names that a zip does not mark as UTF-8, as Windows writes them in the local code page.
// No guess would be safe, since some names in GBK are valid UTF-8 too. The zero value knows no encoding.
type Names struct {
	Encoding encoding.Encoding
	// Doubtful, if set, is told of each name that is not ASCII and that no known encoding accounts for.
	Doubtful func(name string)
}

// Decode returns a name from outside a zip, decoded if it is not UTF-8 and the encoding fits it.
func (n Names) Decode(name string) string {
	if decoded, fits := n.decode(name); fits && !utf8.ValidString(name) {
		return decoded
	}
	return name
}

// decode refuses a name with bytes that the encoding lacks: replacing those could make two names one.
func (n Names) decode(name string) (decoded string, fits bool) {
	if n.Encoding == nil {
		return "", false
	}
	decoded, err := n.Encoding.NewDecoder().String(name)
	return decoded, err == nil && !strings.ContainsRune(decoded, utf8.RuneError)
}

// of returns an entry's name in UTF-8, with slashes. Bytes that cannot be decoded are escaped as in a URL.
func (n Names) of(entry *zip.File) string {
	const markedAsUTF8 = 1 << 11
	if name := unicodePath(entry); name != "" {
		return escaped(name)
	}
	if entry.Flags&markedAsUTF8 != 0 || !strings.ContainsFunc(entry.Name, func(char rune) bool { return char >= utf8.RuneSelf }) {
		return escaped(entry.Name)
	}
	if name, fits := n.decode(entry.Name); fits {
		return escaped(name)
	}
	if n.Doubtful != nil {
		n.Doubtful(escaped(entry.Name))
	}
	return escaped(entry.Name)
}

func escaped(name string) string {
	// In GBK and Shift JIS, the second byte of a character can be that of a backslash.
	if utf8.ValidString(name) || !strings.Contains(name, "/") {
		name = strings.ReplaceAll(name, `\`, "/")
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if !utf8.ValidString(part) || strings.Contains(part, `\`) {
			parts[i] = strings.NewReplacer("%20", " ", "%2C", ",").Replace(url.PathEscape(part))
		}
	}
	return strings.Join(parts, "/")
}

// unicodePath returns the UTF-8 name that some archivers store beside a legacy one,
// in Info-ZIP's extra field: a version, a checksum of the legacy name, and the name.
func unicodePath(entry *zip.File) string {
	const fieldID = 0x7075
	order := binary.LittleEndian
	for extra := entry.Extra; len(extra) >= 4; {
		id, end := order.Uint16(extra), min(4+int(order.Uint16(extra[2:])), len(extra))
		if field := extra[4:end]; id == fieldID && len(field) > 5 && order.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name)) {
			return string(field[5:])
		}
		extra = extra[end:]
	}
	return ""
}
