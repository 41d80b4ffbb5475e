package outfile

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// Locked runs do while no other run does so for the same folder, so that a file is still as it was checked
// when it is replaced. Where the folder cannot be locked, as on some network drives, do runs all the same:
// [Replace] keeps each file whole without a lock.
func Locked(dir string, do func() error) error {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if runtime.GOOS == "windows" { // which locks only files
		lock = flock.New(filepath.Join(os.TempDir(), "dungeonfuzz.lock"))
	}
	const patience = 10 * time.Second // another program may hold the folder for good
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_, _ = lock.TryLockContext(ctx, 2*time.Millisecond)
	defer func() { _ = lock.Unlock() }() // the lock ends with the process in any case
	return do()
}
