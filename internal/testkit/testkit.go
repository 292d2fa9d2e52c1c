// Package testkit holds what the tests of several packages share: the rule
// mixes, random games, the test vectors and the way to the shared folder.
package testkit

import (
	"embed"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"crownhead/game"
	"crownhead/movegen"
)

// Rules returns the rules that text names.
func Rules(t testing.TB, text string) *movegen.Rules {
	t.Helper()
	rules, err := movegen.Parse(text)
	require.NoError(t, err)
	return rules
}

// Mixes returns all 144 rule mixes, each with its default draw rule.
func Mixes(t testing.TB) []*movegen.Rules {
	t.Helper()
	texts := []string{"draws=auto"}
	for _, axis := range movegen.Axes() {
		if axis.Name == "draws" {
			continue
		}
		var longer []string
		for _, text := range texts {
			for _, value := range axis.Values {
				longer = append(longer, text+","+axis.Name+"="+value)
			}
		}
		texts = longer
	}
	mixes := make([]*movegen.Rules, len(texts))
	for i, text := range texts {
		mixes[i] = Rules(t, text)
	}
	return mixes
}

// Position returns the position of a FEN, or the start position for "".
func Position(t testing.TB, rules *movegen.Rules, fen string) movegen.Position {
	t.Helper()
	if fen == "" {
		return rules.Start()
	}
	p, err := rules.ParseFEN(fen)
	require.NoError(t, err)
	return p
}

// Game returns the game in which the moves are played from a FEN, or from the start for "".
func Game(t testing.TB, rules *movegen.Rules, fen string, moves ...string) *game.Game {
	t.Helper()
	g := game.New(rules, Position(t, rules, fen))
	for _, text := range moves {
		require.NoError(t, g.PlayText(text))
	}
	return g
}

// RandomGame plays seeded random moves until the game ends or has the given length.
func RandomGame(t testing.TB, rules *movegen.Rules, seed uint64, plies int) *game.Game {
	t.Helper()
	random, g := rand.New(rand.NewPCG(seed, 0)), game.New(rules, rules.Start())
	for range plies {
		if outcome, _ := g.Result(); outcome != game.Undecided {
			break
		}
		moves := rules.Moves(g.Position())
		require.NoError(t, g.Play(moves[random.IntN(len(moves))]))
	}
	return g
}

//go:embed testdata/*.tsv
var vectors embed.FS

// Vectors returns the rows of a table in this package's testdata, each by column name.
func Vectors(t testing.TB, name string) []map[string]string {
	t.Helper()
	data, err := vectors.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return Table(t, data)
}

// Table returns the rows of tab-separated text, each by the names in its first line.
func Table(t testing.TB, data []byte) []map[string]string {
	t.Helper()
	lines := strings.Split(strings.TrimRight(string(data), "\n"), "\n")
	require.Greater(t, len(lines), 1, "the table has no rows")
	names, rows := strings.Split(lines[0], "\t"), make([]map[string]string, len(lines)-1)
	for i, line := range lines[1:] {
		rows[i] = map[string]string{}
		for column, cell := range strings.Split(line, "\t") {
			rows[i][names[column]] = cell
		}
	}
	return rows
}

// CostlyVariants names the variants for a test that takes long in each: all, but with -short a few that differ most.
func CostlyVariants() []string {
	if testing.Short() {
		return []string{"english", "frysk", "losing"}
	}
	return movegen.Variants()
}

// SkipIfShort keeps a slow test out of the run with the race detector, which has -short.
// It is for tests that share no memory in a way that quicker ones do not.
func SkipIfShort(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("it is slow, and has nothing of its own for the race detector")
	}
}

// Shared returns the path of a file in the folder "shared" beside the checkout,
// which holds other people's games and tools. Without that file it skips the test.
func Shared(t testing.TB, name string) string {
	t.Helper()
	dir, err := os.Getwd()
	require.NoError(t, err)
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	path := filepath.Join(filepath.Dir(dir), "shared", filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		t.Skipf("needs ../shared/%s, which is absent: see docs/releasing.md", name)
	}
	return path
}

// Variants returns the rules of every named variant.
func Variants(t testing.TB) []*movegen.Rules {
	t.Helper()
	var list []*movegen.Rules
	for _, name := range movegen.Variants() {
		list = append(list, Rules(t, name))
	}
	return list
}
