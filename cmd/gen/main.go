// Gen prints generated dungeons in the judge's format. Run it with --help for its flags.
package main

import (
	"os"

	"github.com/dungeonfuzz/dungeonfuzz/internal/cli/gencmd"
)

func main() { os.Exit(gencmd.Main()) }
