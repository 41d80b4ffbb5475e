package coursesite

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/dungeonfuzz/dungeonfuzz/internal/lazy"
)

// A receipt's labels are in the teacher's language, so these go by its shape.
var (
	receiptName  = lazy.Regexp(`\A[^:：\n]*[:：] *(.*?)(?: *\(([^()\n]+)\))? *\r?\n`)
	receiptFiles = lazy.Regexp(`(?m)^\t[^:：\n]*[:：] *([^\r\n]+)\r?\n\t[^:：\n]*[:：] *([^\r\n]+)`)
)

// readReceipts takes the students' names, and the files' names before Blackboard mangled them, from each attempt's receipt.
func readReceipts(f folder, entries []entry) ([]entry, error) {
	students, ownNames := map[string]Student{}, map[string]string{}
	assignment := entries[0].key
	for _, e := range entries {
		for !strings.HasPrefix(e.key, assignment) || !strings.HasSuffix(assignment, "_") && assignment != "" {
			assignment = assignment[:len(assignment)-1]
		}
		if e.Name != "" {
			continue
		}
		receipt := readStart(filepath.Join(f.path, e.Path))
		if name := receiptName().FindStringSubmatch(receipt); name != nil {
			students[e.key] = Student{Name: name[1], ID: name[2]}
		}
		for _, file := range receiptFiles().FindAllStringSubmatch(receipt, -1) {
			if own := file[1]; filepath.IsLocal(own) && filepath.Base(own) == own && own != "." {
				ownNames[file[2]] = own
			}
		}
	}
	for i, e := range entries {
		student := students[e.key]
		student.ID = cmp.Or(student.ID, strings.TrimPrefix(e.key, assignment))
		entries[i].student, entries[i].Name = student, cmp.Or(ownNames[e.Path], e.Name)
	}
	return entries, nil
}

// readStart gives nothing for a file that cannot be read: the names alone tell the students apart.
func readStart(path string) string {
	const enough = 1 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }() // it was only read
	text, _ := io.ReadAll(io.LimitReader(file, enough))
	return string(text)
}
