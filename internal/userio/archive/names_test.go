package archive

import (
	"archive/zip"
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/userio/codepage"
)

func TestNamesAreDecodedOnlyAsTold(t *testing.T) {
	for _, c := range []struct {
		encoding, name string
		marked         bool
		want           string
		doubtful       bool
	}{
		{"gbk", "\xd5\xc5\xc8\xfd/a.c", false, "张三/a.c", false},
		{"GBK", "\xc2\xbd\xc6\xbd", false, "陆平", false}, // it is valid UTF-8 too
		{"gbk", "陆平", true, "陆平", false},
		{"cp949", "\xb1\xe8\xc3\xb6\xbc\xf6", false, "김철수", false},
		{"cp932", "\x95\x5c\\a.c", false, "表/a.c", false}, // its second byte is a backslash
		{"cp850", "Zo\x82", false, "Zoé", false},
		{"gbk", "a\xff", false, "a%FF", true},
		{"", "\xd5\xc5, A", false, "%D5%C5, A", true},
		{"", "\xc2\xbd\xc6\xbd", false, "½ƽ", true},
		{"", "ann", false, "ann", false},
	} {
		found, err := codepage.Named(c.encoding)
		names := Names{Encoding: found}
		if (err != nil) != (c.encoding == "") {
			t.Fatalf("%q: %v", c.encoding, err)
		}
		entry, doubtful := &zip.File{FileHeader: zip.FileHeader{Name: c.name}}, false
		if c.marked {
			entry.Flags = 1 << 11
		}
		names.Doubtful = func(string) { doubtful = true }
		if got := names.of(entry); got != c.want || doubtful != c.doubtful {
			t.Errorf("%q in %q: %q, doubtful %t", c.name, c.encoding, got, doubtful)
		}
	}
}
