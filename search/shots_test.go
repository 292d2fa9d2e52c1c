package search_test

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/internal/testkit"
	"crownhead/search"
)

const (
	shotsFile = "testdata/shots.tsv"
	// A shot is solved when its move is chosen with at least this score.
	shotScore = 50
)

// unsolved returns the rows whose move a search of the given nodes does not find.
func unsolved(t *testing.T, s *search.Searcher, rows []map[string]string, nodes uint64) (missed []map[string]string) {
	t.Helper()
	for _, row := range rows {
		g := testkit.Game(t, testkit.Rules(t, row["variant"]), row["fen"])
		s.Reset()
		result := s.Search(t.Context(), g, search.Limits{Nodes: nodes}, nil)
		if best(g, result) != row["move"] || result.Lines[0].Score < shotScore {
			missed = append(missed, row)
		}
	}
	return missed
}

func checkShots(t *testing.T, path string, mayMissPercent map[string]int) {
	t.Helper()
	testkit.SkipIfShort(t)
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	byVariant := map[string][]map[string]string{}
	for _, row := range testkit.Table(t, data) {
		byVariant[row["variant"]] = append(byVariant[row["variant"]], row)
	}
	for variant, percent := range mayMissPercent {
		rows := byVariant[variant]
		require.NotEmpty(t, rows, variant)
		s := newSearcher(t, testkit.Rules(t, variant))
		hard := unsolved(t, s, rows, 30_000)
		t.Logf("%s: %d of %d in 30,000 nodes", variant, len(rows)-len(hard), len(rows))
		assert.LessOrEqual(t, 100*len(hard), percent*len(rows), fmt.Sprint(hard))
		assert.Empty(t, unsolved(t, s, hard, 1_000_000))
	}
}

func TestShotsFromSelfPlay(t *testing.T) {
	checkShots(t, shotsFile, map[string]int{"international": 10, "english": 5})
}

func TestShotsFromRealGames(t *testing.T) {
	checkShots(t, testkit.Shared(t, "vectors/shots.tsv"), map[string]int{"international": 10, "english": 0})
}

func TestLongSacrificesAreNotPrunedAway(t *testing.T) {
	rules := testkit.Rules(t, "international")
	s := newSearcher(t, rules)

	g := testkit.Game(t, rules, "B:W24,27,28,29,32,34,39,40,41,42,43,44,47:B2,3,7,8,12,13,15,16,17,18,20,25,26")
	assert.Equal(t, "25-30", best(g, s.Search(t.Context(), g, search.Limits{Nodes: 30_000}, nil)))

	g = testkit.Game(t, rules, "W:W10,16,19,28,31,33,46:B7,8,12,17,26,37,42")
	plies, _ := s.Search(t.Context(), g, search.Limits{Nodes: 30_000}, nil).Lines[0].Score.WinIn()
	assert.Equal(t, 13, plies)
}
