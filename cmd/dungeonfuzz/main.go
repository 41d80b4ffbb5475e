// Dungeonfuzz checks solutions to the contest problem "Dungeon Master", and makes
// tests for it. Run it with --help for its commands.
package main

import (
	"os"

	"github.com/dungeonfuzz/dungeonfuzz/internal/cli"
)

func main() { os.Exit(cli.Main()) }
