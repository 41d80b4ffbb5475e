package trial

import (
	"testing"

	"github.com/dungeonfuzz/dungeonfuzz/internal/dev/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }
