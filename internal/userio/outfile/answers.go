package outfile

import (
	"bufio"
	"bytes"
	"os"
)

// Answers is a judge's output. The format has no room for a checksum, so a file counts
// as unchanged while it holds nothing but answers, which can be computed again.
var Answers = Kind{
	Name: "a file of answers",
	Matches: func(head []byte) bool {
		return bytes.HasPrefix(head, []byte("Escaped in ")) || bytes.HasPrefix(head, []byte("Trapped!"))
	},
	Unchanged: func(file *os.File) bool {
		lines := bufio.NewScanner(file)
		for lines.Scan() {
			minutes := bytes.TrimPrefix(lines.Bytes(), []byte("Escaped in "))
			if rest := string(bytes.TrimLeft(minutes, "0123456789")); rest != " minute(s)." && lines.Text() != "Trapped!" {
				return false
			}
		}
		return lines.Err() == nil
	},
}
