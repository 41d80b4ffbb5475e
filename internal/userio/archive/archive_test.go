package archive

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// writeZip stores entries with no content, whatever their headers declare.
func writeZip(t *testing.T, headers ...zip.FileHeader) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "a.zip"))
	if err != nil {
		t.Fatal(err)
	}
	writer := zip.NewWriter(file)
	for _, header := range headers {
		if _, err := writer.CreateRaw(&header); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(writer.Close(), file.Close()); err != nil {
		t.Fatal(err)
	}
	return file.Name()
}

func TestEntriesUnpackUnderCleanNames(t *testing.T) {
	link := zip.FileHeader{Name: "link"}
	link.SetMode(fs.ModeSymlink)
	const gbk = "\xd5\xc5\xc8\xfd"
	field := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, 11, 0, 1}, crc32.ChecksumIEEE([]byte(gbk)))
	headers := []zip.FileHeader{link, {Name: gbk, Extra: append(field, "张三"...)}}
	for _, name := range []string{
		`data\1.in`, `data\`, "data/", "./", "empty/", "/rooted", "./x/../dotted", "\xb2\xe2 1/a", "\xb2\xe2\\b", "\x95\\/c",
		"../out", `..\out`, "data/1.in", "data", "rooted/below", strings.Repeat("n", 256),
	} {
		headers = append(headers, zip.FileHeader{Name: name})
	}
	var skipped []string
	reader, err := Open(writeZip(t, headers...), func(entry, reason string) { skipped = append(skipped, fmt.Sprintf("%.12s: %.8s", entry, reason)) })
	if err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	if err := errors.Join(os.CopyFS(folder, reader), reader.Close()); err != nil {
		t.Fatal(err)
	}
	top, _ := fs.Glob(os.DirFS(folder), "*")
	below, _ := fs.Glob(os.DirFS(folder), "*/*")
	want := []string{"%95%5C", "%B2%E2", "%B2%E2 1", "data", "dotted", "empty", "rooted", "张三", "%95%5C/c", "%B2%E2/b", "%B2%E2 1/a", "data/1.in"}
	if got := slices.Concat(top, below); !slices.Equal(got, want) {
		t.Errorf("unpacked %q, want %q", got, want)
	}
	want = []string{
		"link: a link o", "../out: its path", "../out: its path", "data/1.in: an earli", "data: an earli", "rooted/below: an earli", "nnnnnnnnnnnn: its name",
	}
	if !slices.Equal(skipped, want) {
		t.Errorf("skipped %q, want %q", skipped, want)
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	half := zip.FileHeader{Name: "a", UncompressedSize64: MaxBytes/2 + 1}
	for cause, path := range map[string]string{
		"limit of 2 GB":  writeZip(t, half, half),
		"limit is 50000": writeZip(t, slices.Repeat([]zip.FileHeader{{Name: "a"}}, MaxEntries+1)...),
		"password":       writeZip(t, zip.FileHeader{Name: "a", Flags: 1}),
		"method 9":       writeZip(t, zip.FileHeader{Name: "a", Method: 9}),
		"not a zip":      "archive.go",
		"regular file":   t.TempDir(),
	} {
		if _, err := Open(path, nil); !strings.Contains(fmt.Sprint(err), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}
