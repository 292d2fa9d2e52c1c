package tests

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A talk is the built program with a client at its standard streams.
type talk struct {
	t      testing.TB
	cmd    *exec.Cmd
	in     io.WriteCloser
	out    io.ReadCloser
	reader *bufio.Reader
	stderr bytes.Buffer
}

func startTalk(t testing.TB, args ...string) *talk {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute) // a hang becomes a failed read
	c := &talk{t: t, cmd: exec.CommandContext(ctx, program, args...)}
	c.cmd.Dir, c.cmd.Stderr = t.TempDir(), &c.stderr
	var err error
	c.in, err = c.cmd.StdinPipe()
	require.NoError(t, err)
	c.out, err = c.cmd.StdoutPipe()
	require.NoError(t, err)
	c.reader = bufio.NewReader(c.out)
	require.NoError(t, c.cmd.Start())
	t.Cleanup(func() {
		cancel()
		_ = c.cmd.Wait()
	})
	return c
}

func (c *talk) send(lines ...string) {
	c.t.Helper()
	_, err := io.WriteString(c.in, strings.Join(lines, "\n")+"\n")
	require.NoError(c.t, err)
}

// until returns the lines up to the first that starts with the word. None may be an error.
func (c *talk) until(word string) (lines []string) {
	c.t.Helper()
	for {
		text, err := c.reader.ReadString('\n')
		require.NoError(c.t, err, "after %q", lines)
		lines = append(lines, strings.TrimSuffix(text, "\n"))
		if strings.HasPrefix(text, word) {
			return lines
		}
		require.NotRegexp(c.t, "^(info string )?error", text)
	}
}

// answer is the last line of until.
func (c *talk) answer(word string) string {
	c.t.Helper()
	lines := c.until(word)
	return lines[len(lines)-1]
}

// quit requires a clean exit, with nothing more said and nothing ever on standard error.
func (c *talk) quit() {
	c.t.Helper()
	c.send("quit")
	rest, err := io.ReadAll(c.reader)
	require.NoError(c.t, err)
	require.NoError(c.t, c.cmd.Wait())
	require.Empty(c.t, string(rest)+c.stderr.String())
}
