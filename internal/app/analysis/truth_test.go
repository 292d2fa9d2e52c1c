package analysis

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/game"
	"crownhead/game/pdn"
	"crownhead/game/player"
	"crownhead/internal/app/scores"
	"crownhead/internal/sys/mem"
	"crownhead/internal/testkit"
	"crownhead/movegen"
	"crownhead/search"
)

var (
	truthGames  = flag.Int("truth.games", 1, "the games of each variant, or of each shared file, that reach the databases and are reviewed")
	truthNodes  = flag.Uint64("truth.nodes", 300, "the limit of their reviews")
	truthShared = flag.Bool("truth.shared", false, "review the shared files too")
)

// A tally counts the moves whose results before and after are both known.
type tally struct{ games, moves, changes int }

// check reviews a game if the databases know some of it. A move there must be a blunder if it changes the result, and else no fault.
func (sum *tally) check(t *testing.T, a *Analyst, judge *player.Player, record *pdn.Record) {
	db, g := judge.Endgames(record.Rules), game.New(record.Rules, record.Start)
	changes := map[int]bool{}
	for ply, move := range record.Moves {
		if _, isOver := scores.ByRule(g); isOver {
			break
		}
		before, wasKnown := db.Judge(t.Context(), g)
		require.NoError(t, g.Play(move.Move))
		if after, isKnown := db.Judge(t.Context(), g); wasKnown && isKnown {
			changes[ply] = before != -after
		}
	}
	if len(changes) < 2 {
		return
	}
	review, err := a.Review(t.Context(), record, nil)
	require.NoError(t, err)
	sum.games++
	for ply, changed := range changes {
		sum.moves++
		if f := review.Findings[ply]; changed {
			sum.changes++
			assert.Equal(t, Blunder, f.Judgement, "ply %d of %s", ply, record)
		} else {
			assert.False(t, f.Judgement.IsFault(), "ply %d of %s", ply, record)
		}
	}
}

// weakGame returns a game of a player without databases, who so goes wrong in its ending.
func weakGame(t *testing.T, weak *player.Player, rules *movegen.Rules, seed uint64) *game.Game {
	const randomPlies = 8
	g := testkit.RandomGame(t, rules, seed, randomPlies)
	for {
		if _, isOver := scores.ByRule(g); isOver {
			return g
		}
		m, err := weak.Move(t.Context(), g, search.Limits{Nodes: 200})
		require.NoError(t, err)
		require.NoError(t, g.Play(m))
	}
}

func TestMarksAgreeWithTheDatabases(t *testing.T) {
	testkit.SkipIfShort(t)
	options := player.Defaults()
	options.EndgamePieces, options.HashBytes = 0, mem.MiB
	a, judge, weak := newAnalyst(t, 1, search.Limits{Nodes: *truthNodes}), player.New(player.Defaults()), player.New(options)
	defer weak.Close()
	for _, variant := range []string{"russian", "frisian", "english"} {
		var sum tally
		for seed := uint64(0); sum.games < *truthGames; seed++ {
			sum.check(t, a, judge, pdn.FromGame(weakGame(t, weak, testkit.Rules(t, variant), seed)))
		}
		t.Logf("%s: %+v", variant, sum)
	}
}

func TestMarksOfRealGamesAgreeWithTheDatabases(t *testing.T) {
	if !*truthShared {
		t.Skip("needs -truth.shared")
	}
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "pdn"), "*.pdn"))
	require.NoError(t, err)
	a, judge := newAnalyst(t, 1, search.Limits{Nodes: *truthNodes}), player.New(player.Defaults())
	var sum tally
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		most := sum.games + *truthGames
		for record, err := range pdn.Read(bytes.NewReader(text), pdn.Options{}) {
			if err == nil && sum.games < most {
				sum.check(t, a, judge, record)
			}
		}
	}
	t.Logf("%+v", sum)
	assert.Positive(t, sum.moves)
}
