package corpus

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

func TestSavedCorporaKeepTheirMeaning(t *testing.T) {
	if got, want := decode(0, 0, 1, 2, 1, 3, []byte{0b01_0100}).String(), "1 2 3\n.S#\n.#E\n\n0 0 0\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	hash := sha256.New()
	for shape := range 256 {
		fmt.Fprint(hash, decodeFile(uint8(shape), uint8(shape*7), uint8(shape/3), uint8(shape%11), uint16(shape*257), 9, uint16(shape%3*shape*99), []byte("rock")))
		fmt.Fprint(hash, decode(uint8(shape), 0, 0, 0, 0, 0, nil))
	}
	if got, want := fmt.Sprintf("%.6x", hash.Sum(nil)), "dcef266109c8"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
