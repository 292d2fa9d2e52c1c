package tests

import (
	"os/exec"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/internal/testkit"
)

func TestHubStress(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("it takes seconds, and needs Linux")
	}
	script := testkit.Shared(t, "tools/hubstress.py")
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip(err)
	}
	t.Parallel()
	output, err := exec.Command("python3", "-B", script, "--slack", "10", "--max-rss", "128", "--", program, "hub").CombinedOutput()
	assert.NoError(t, err)
	assert.Equal(t, "37 passed, 0 failed\n", string(output))
}

func TestAClientThatLeavesEndsTheEngineQuietly(t *testing.T) {
	c := startTalk(t, "hub", "--hash=1")
	require.NoError(t, c.out.Close())
	c.send("level infinite", "go analyze")
	require.Error(t, c.cmd.Wait())
	assert.Equal(t, 1, c.cmd.ProcessState.ExitCode())
	assert.Empty(t, c.stderr.String())
}

func BenchmarkStartToAnswer(b *testing.B) {
	for _, variant := range []string{"english", "international"} {
		for _, step := range []struct{ name, line, answer string }{
			{"handshake", "uci", "uciok"},
			{"ready", "isready", "readyok"},
			{"search", "go depth 1", "bestmove"},
			{"book", "go movetime 1000", "bestmove"},
		} {
			b.Run(variant+"/"+step.name, func(b *testing.B) {
				for b.Loop() {
					c := startTalk(b, "--variant", variant)
					c.send(step.line)
					c.until(step.answer)
					b.StopTimer()
					c.quit()
					b.StartTimer()
				}
			})
		}
	}
}

func BenchmarkStopToAnswer(b *testing.B) {
	for _, threads := range []string{"1", "2"} {
		b.Run("threads="+threads, func(b *testing.B) {
			c := startTalk(b, "--variant", "international", "--threads", threads)
			var total, worst time.Duration
			for b.Loop() {
				c.send("ucinewgame", "go infinite")
				c.until("info")
				time.Sleep(30 * time.Millisecond)
				stopped := time.Now()
				c.send("stop")
				c.until("bestmove")
				total, worst = total+time.Since(stopped), max(worst, time.Since(stopped))
			}
			b.ReportMetric(float64(total)/float64(b.N), "ns/op")
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
		})
	}
}
