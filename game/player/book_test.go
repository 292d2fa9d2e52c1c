package player

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/game"
	"crownhead/internal/testkit"
	"crownhead/openings"
	"crownhead/search"
)

var timed = search.Limits{MoveTime: 5 * time.Millisecond}

func fromBook(t *testing.T, e *Player, g *game.Game, limits search.Limits) bool {
	t.Helper()
	result, err := e.Think(t.Context(), g, limits, nil)
	require.NoError(t, err)
	require.NotEmpty(t, result.Lines)
	return result.Nodes == 0
}

func TestTenSeedsGiveFiveLinesFromTheBuiltInBooks(t *testing.T) {
	for _, variant := range []string{"english", "international"} {
		e, lines := smallEngine(t), map[string]bool{}
		for seed := 1; seed <= 10; seed++ {
			configure(t, e, func(o *Options) { o.Seed = seed })
			lines[fmt.Sprint(selfPlay(t, e, testkit.Rules(t, variant), timed, 6, func(g *game.Game) {
				require.True(t, fromBook(t, e, g, timed), "%s, seed %d, ply %d", variant, seed, g.Plies())
			}))] = true
		}
		assert.GreaterOrEqual(t, len(lines), 5, variant)
	}
}

func TestTheBookServesOnlyTimedPlayAtFullStrength(t *testing.T) {
	e, g := smallEngine(t), testkit.Game(t, testkit.Rules(t, "english"), "")
	assert.True(t, fromBook(t, e, g, search.Limits{Clock: &search.Clock{Left: time.Minute}}))
	assert.False(t, fromBook(t, e, g, search.Limits{Depth: 2, MoveTime: time.Minute}))
	assert.False(t, fromBook(t, e, g, search.Limits{Nodes: 100}))
	assert.False(t, fromBook(t, e, g, search.Limits{MoveTime: timed.MoveTime, Moves: g.Rules().Moves(g.Position())[:2]}))
	configure(t, e, func(o *Options) { o.Level = 10 })
	assert.False(t, fromBook(t, e, g, timed))
	configure(t, e, func(o *Options) { o.Level = Max })
	configure(t, e, func(o *Options) { o.UseBook = false })
	assert.False(t, fromBook(t, e, g, timed))
}

func TestASearchThatCannotUseTheBookLeavesItPacked(t *testing.T) {
	e, g := smallEngine(t), testkit.Game(t, testkit.Rules(t, "english"), "")
	assert.False(t, fromBook(t, e, g, search.Limits{Depth: 2}))
	_, err := e.Analyze(t.Context(), g, timed, nil)
	require.NoError(t, err)
	assert.Nil(t, e.book)

	require.NoError(t, e.Prepare(g.Rules()))
	assert.NotNil(t, e.book, "so that no clock pays for it")
}

func TestABookServesItsOwnRules(t *testing.T) {
	file, err := os.ReadFile("../../tests/testdata/formats/1.book")
	require.NoError(t, err)
	own, err := openings.LoadBook(file)
	require.NoError(t, err)

	e := smallEngine(t)
	var warnings []error
	e.Warn = func(err error) { warnings = append(warnings, err) }
	configure(t, e, func(o *Options) { o.Book = own })
	assert.True(t, fromBook(t, e, testkit.Game(t, own.Rules(), ""), timed))
	assert.Same(t, own, e.book)
	for range 2 {
		assert.True(t, fromBook(t, e, testkit.Game(t, testkit.Rules(t, "international"), ""), timed), "the built-in book takes over")
	}
	require.Len(t, warnings, 1)
	assert.ErrorContains(t, warnings[0], "so it is not used for international")
}
