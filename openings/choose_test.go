package openings_test

import (
	"fmt"
	"log"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/internal/testkit"
	"crownhead/movegen"
	"crownhead/openings"
)

func TestChoose(t *testing.T) {
	rules := testkit.Rules(t, "english")
	b, start := grown(t, openings.NewBook(rules), growth(1000, 1)), rules.Start()
	best := b.Moves(start)[0]
	choices := func(plies, margin int) map[openings.BookMove]bool {
		seen := map[openings.BookMove]bool{}
		for seed := range uint64(50) {
			v := openings.Variety{Plies: plies, Margin: margin, Seed: seed}
			m, ok := b.Choose(start, v)
			again, _ := b.Choose(start, v)
			require.True(t, ok && m == again && m.Score >= best.Score-margin)
			seen[m] = true
		}
		return seen
	}
	assert.Equal(t, map[openings.BookMove]bool{best: true}, choices(0, 100))
	assert.Greater(t, len(choices(1, 100)), len(choices(1, 0)))

	_, ok := grown(t, openings.NewBook(rules), growth(2, 1)).Choose(start, openings.Variety{})
	assert.False(t, ok, "so short a line is not to be trusted")
	_, ok = b.Choose(testkit.Position(t, rules, "B:W30:B1"), openings.Variety{Plies: 9})
	assert.False(t, ok)
}

func TestVarietyFavoursTheBetterMoves(t *testing.T) {
	rules := testkit.Rules(t, "english")
	b, err := openings.BuiltIn(rules)
	require.NoError(t, err)
	moves := b.Moves(rules.Start())
	best, worst := moves[0], moves[len(moves)-1]
	played := map[openings.BookMove]int{}
	for seed := range uint64(5000) {
		m, _ := b.Choose(rules.Start(), openings.Variety{Plies: 1, Margin: best.Score - worst.Score, Seed: seed})
		played[m]++
	}
	assert.Positive(t, played[worst])
	assert.Greater(t, played[best], 4*played[worst])
}

func TestBuiltInBooksServeTheirOwnRules(t *testing.T) {
	for _, variant := range []string{"english", "noforce", "international,draws=repetition"} {
		rules := testkit.Rules(t, variant)
		b, err := openings.BuiltIn(rules)
		require.NoError(t, err)
		assert.Len(t, b.Moves(rules.Start()), len(rules.Moves(rules.Start())))
	}
	b, err := openings.BuiltIn(testkit.Rules(t, "pool,capture=optional"))
	require.NoError(t, err)
	assert.Empty(t, b.Moves(b.Rules().Start()))
}

func BenchmarkBuiltIn(b *testing.B) {
	rules := testkit.Rules(b, "english")
	for b.Loop() {
		_, err := openings.BuiltIn(rules)
		require.NoError(b, err)
	}
}

func ExampleBook_Choose() {
	rules, err := movegen.Parse("english")
	if err != nil {
		log.Fatal(err)
	}
	builtIn, err := openings.BuiltIn(rules)
	if err != nil {
		log.Fatal(err)
	}
	_, ok := builtIn.Choose(rules.Start(), openings.Variety{Plies: 6, Margin: 10, Seed: 1})
	fmt.Println(ok, "among", len(builtIn.Moves(rules.Start())), "first moves")
	// Output: true among 7 first moves
}
