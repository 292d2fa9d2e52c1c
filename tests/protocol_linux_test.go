package tests

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"crownhead/movegen"
)

// residentMiB returns a memory figure of the engine: VmRSS for now, VmHWM for the peak,
// RssFile for the pages of files.
func (c *talk) residentMiB(field string) int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.cmd.Process.Pid))
	require.NoError(c.t, err)
	kib, err := strconv.Atoi(regexp.MustCompile(field + `:\s*(\d+)`).FindStringSubmatch(string(status))[1])
	require.NoError(c.t, err)
	return kib / 1024
}

// The pages of the program's file, with the data of every variant, are shared and do not count.
func TestOwnMemoryStaysUnderTheHashSizePlus64MiB(t *testing.T) {
	if underRaceDetector {
		t.Skip("the race detector has memory of its own")
	}
	const hash, searches, batch = 32, 10_000, 100
	c := startTalk(t, "uci")
	for i, variant := range append(movegen.Variants(), "international") {
		c.send(fmt.Sprint("setoption hash ", hash-i%2), "setoption variant "+variant, "go depth 6")
		c.until("bestmove")
		c.send("go movetime 1") // only a timed search unpacks the book
		c.until("bestmove")
	}
	var early int
	for done := 0; done < searches; done += batch {
		c.send(strings.Repeat("position startpos moves 32-28 17-21\ngo depth 1\n", batch))
		for range batch {
			c.until("bestmove")
		}
		if done == searches/4 {
			early = c.residentMiB("VmRSS")
		}
	}
	late, peak, shared := c.residentMiB("VmRSS"), c.residentMiB("VmHWM"), c.residentMiB("RssFile")
	t.Logf("MiB with a hash of %d: %d early, %d late, %d at the peak, %d of them shared", hash, early, late, peak, shared)
	assert.LessOrEqual(t, late, early+8)
	assert.LessOrEqual(t, peak-shared, hash+64)
}

// The client py-draughts waits for the pipe to be readable, then takes one line through
// a buffer. A line that entered the buffer with others waits there until more is written.
func TestAClientThatWaitsOnThePipeButReadsABuffer(t *testing.T) {
	c := startTalk(t, "hub", "--hash=1")
	ask := func(lines, answer string) {
		c.send(lines)
		time.Sleep(20 * time.Millisecond) // as on a busy machine, so that the lines pile up
		for text := ""; !strings.HasPrefix(text, answer); {
			events := []unix.PollFd{{Fd: int32(c.out.(*os.File).Fd()), Events: unix.POLLIN}}
			ready, err := unix.Poll(events, 20_000)
			if err == unix.EINTR { //nolint:errorlint // Poll does not wrap it.
				continue
			}
			require.Equal(t, 1, ready, "%s is stuck in the buffer", answer)
			text, err = c.reader.ReadString('\n')
			require.NoError(t, err)
		}
	}
	ask("hub", "wait")
	ask("init", "ready")
	ask("pos\nlevel depth=3\ngo think", "done")
	ask("pos moves=32-28\nlevel move-time=0.005\ngo think", "done")
	c.quit()
}
