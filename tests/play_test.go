package tests

import (
	"bufio"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAKilledGameContinues(t *testing.T) {
	save := filepath.Join(t.TempDir(), "game.pdn")
	game := exec.CommandContext(t.Context(), program, "play", "--variant", "russian", "--level", "3", "--side", "second", "--save", save)
	in, err := game.StdinPipe()
	require.NoError(t, err)
	out, err := game.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, game.Start())
	_, err = io.WriteString(in, "12-16\nundo\nhint\nhint\nmoves\n")
	require.NoError(t, err)
	for lines := bufio.NewScanner(out); !strings.HasPrefix(lines.Text(), "You can play"); {
		require.True(t, lines.Scan())
	}
	require.NoError(t, game.Process.Kill())
	require.Error(t, game.Wait())

	screen, err := exec.CommandContext(t.Context(), program, "play", "--continue", "--save", save).Output()
	require.NoError(t, err)
	assert.Contains(t, string(screen), "Continuing: russian, move 1. Hints used: 2. Undos used: 1.")
	assert.Contains(t, string(screen), "White: Crownhead (3)")
}
