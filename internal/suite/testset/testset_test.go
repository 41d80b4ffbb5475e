package testset

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dungeonfuzz/dungeonfuzz/internal/suite/plan"
)

func TestInputsAreMadeExactAndAnswerFilesChecked(t *testing.T) {
	root := t.TempDir()
	if err := os.CopyFS(root, fstest.MapFS{"1.in": {Data: []byte("1 1 2\r\nSE")}, "1.out": {Data: []byte("Trapped!\n")}}); err != nil {
		t.Fatal(err)
	}
	var inputs, wrong string
	loader := Loader{Note: func(string) {}, WrongAnswers: func(text string) { wrong += text }}
	err := loader.Each([]string{root}, func(file *plan.File) { inputs += string(file.Input) })
	if err != nil || inputs != "1 1 2\nSE\n\n0 0 0\n" || !strings.HasPrefix(wrong, filepath.Join(root, "1.out")+" disagrees") {
		t.Errorf("got %q, %q, %v", inputs, wrong, err)
	}
}
