//go:build unix

package blocking_test

import (
	"io"
	"os"
	"runtime"
	"syscall"
	"testing"
	"time"

	"crownhead/internal/sys/blocking"
)

// blockingPipe is like standard input. Reads from an [os.Pipe] never wait in the system.
func blockingPipe(t *testing.T) (r, w *os.File) {
	t.Helper()
	var ends [2]int
	if err := syscall.Pipe(ends[:]); err != nil {
		t.Fatal(err)
	}
	r, w = os.NewFile(uintptr(ends[0]), "r"), os.NewFile(uintptr(ends[1]), "w")
	t.Cleanup(func() {
		_ = w.Close()
		_ = r.Close()
	})
	return r, w
}

func TestAWaitingReadFreezesNobody(t *testing.T) {
	const rounds, frozen = 50_000, 10 * time.Second
	r, w := blockingPipe(t)
	heard := make(chan struct{})
	go func() {
		in := blocking.Reader(r)
		for {
			if _, err := io.ReadFull(in, make([]byte, 1)); err != nil {
				return
			}
			heard <- struct{}{}
		}
	}()
	var stats runtime.MemStats
	for round := range rounds {
		thaw := time.AfterFunc(frozen, func() {})
		began := time.Now()
		if _, err := w.WriteString("\n"); err != nil {
			t.Fatal(err)
		}
		<-heard
		runtime.ReadMemStats(&stats) // stops the world, as the next read begins
		thaw.Stop()
		if time.Since(began) > frozen/2 {
			t.Fatalf("round %d froze", round)
		}
	}
}
