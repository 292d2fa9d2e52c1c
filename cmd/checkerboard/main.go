// Command checkerboard is Crownhead as a DLL for the CheckerBoard GUI. It needs cgo
// and a compiler for 64-bit Windows; docs/checkerboard.md has the command.
package main

import (
	"fmt"
	"os"
)

// main never runs in the DLL.
func main() {
	fmt.Fprintln(os.Stderr, "checkerboard: build this for Windows with -buildmode=c-shared: see docs/checkerboard.md")
	os.Exit(1)
}
