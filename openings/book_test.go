package openings_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/internal/board"
	"crownhead/internal/store"
	"crownhead/internal/testkit"
	"crownhead/movegen"
	"crownhead/openings"
)

// arbitraryScore stands in for a search.
func arbitraryScore(p movegen.Position) int { return int(board.Position(p).Hash()%21) - 10 }

func growth(positions, scorers int) openings.Growth {
	return openings.Growth{Positions: positions, PlyCost: 5, Scorers: slices.Repeat([]func(movegen.Position) int{arbitraryScore}, scorers)}
}

func grown(t testing.TB, from *openings.Book, g openings.Growth) *openings.Book {
	t.Helper()
	book, err := from.Grow(t.Context(), g)
	require.NoError(t, err)
	return book
}

func encoded(t testing.TB, book *openings.Book) []byte {
	t.Helper()
	file, err := book.Encode()
	require.NoError(t, err)
	return file
}

// checkMinimax walks the whole book, and returns its positions and those at its rim.
func checkMinimax(t *testing.T, book *openings.Book) (inside int, rim map[movegen.Position]int) {
	t.Helper()
	seen, rim := map[movegen.Position]bool{}, map[movegen.Position]int{}
	var walk func(movegen.Position)
	walk = func(p movegen.Position) {
		seen[p] = true
		moves := book.Moves(p)
		require.Len(t, moves, len(book.Rules().Moves(p)))
		for _, m := range moves {
			next := p.Play(m.Move)
			replies := book.Moves(next)
			if len(replies) == 0 {
				require.Equal(t, 1, m.Plies)
				rim[next] = -m.Score
				continue
			}
			require.Equal(t, []int{-replies[0].Score, replies[0].Plies + 1}, []int{m.Score, m.Plies})
			if !seen[next] {
				walk(next)
			}
		}
	}
	walk(book.Rules().Start())
	return len(seen), rim
}

func TestGrowBacksUpScoresAndMergesTranspositions(t *testing.T) {
	for _, variant := range []string{"english", "international", "noforce,flying=true"} {
		scored, g := map[movegen.Position]int{}, growth(300, 1)
		g.Scorers[0] = func(p movegen.Position) int { scored[p]++; return arbitraryScore(p) }
		book := grown(t, openings.NewBook(testkit.Rules(t, variant)), g)
		inside, rim := checkMinimax(t, book)
		assert.Equal(t, []int{300, 300}, []int{book.Len(), inside})
		for p, score := range rim {
			require.Equal(t, []int{arbitraryScore(p), 1}, []int{score, scored[p]})
		}
	}
}

func TestPlyCostTradesDepthForWidth(t *testing.T) {
	empty, g := openings.NewBook(testkit.Rules(t, "english")), growth(200, 1)
	movesFollowed := func(plyCost int) (count int) {
		g.PlyCost = plyCost
		book, start := grown(t, empty, g), empty.Rules().Start()
		for _, first := range book.Moves(start) {
			for _, reply := range book.Moves(start.Play(first.Move)) {
				count += min(reply.Plies-1, 1)
			}
		}
		return count
	}
	assert.Equal(t, 49, movesFollowed(1000))
	assert.Less(t, movesFollowed(0), 40)
}

func TestGrowthIsTheSameOnAnyThreadsAndAfterAnInterruption(t *testing.T) {
	empty := openings.NewBook(testkit.Rules(t, "english"))
	whole := encoded(t, grown(t, empty, growth(300, 1)))
	assert.Equal(t, whole, encoded(t, grown(t, empty, growth(300, 4))))

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls, g := 0, growth(300, 1)
	g.Scorers[0] = func(p movegen.Position) int {
		if calls++; calls == 400 {
			cancel()
			return 999 // an interrupted search may return anything
		}
		return arbitraryScore(p)
	}
	part, err := empty.Grow(ctx, g)
	require.ErrorIs(t, err, context.Canceled)
	require.Positive(t, part.Len())
	part, err = openings.LoadBook(encoded(t, part))
	require.NoError(t, err)
	assert.Equal(t, whole, encoded(t, grown(t, part, growth(300, 2))))
}

func TestAFailedProgressCallEndsGrowth(t *testing.T) {
	g, full := growth(300, 1), errors.New("disk full")
	g.Progress = func(positions int, book func() *openings.Book) error {
		assert.Equal(t, positions, book().Len())
		return full
	}
	_, err := openings.NewBook(testkit.Rules(t, "english")).Grow(t.Context(), g)
	assert.ErrorIs(t, err, full)
}

func TestGivenLinesGoInUpToTheFirstKing(t *testing.T) {
	rules, g := testkit.Rules(t, "english"), growth(1, 2)
	played, line := testkit.RandomGame(t, rules, 1, 200), []movegen.Move{}
	for ply := range played.Plies() {
		line = append(line, played.MoveAt(ply))
	}
	g.Lines = [][]movegen.Move{line, line[:3], {line[1]}} // the last is not legal
	book := grown(t, openings.NewBook(rules), g)
	checkMinimax(t, book)
	ply := 0
	for ; board.Position(played.PositionAt(ply)).Kings() == 0; ply++ {
		assert.NotEmpty(t, book.Moves(played.PositionAt(ply)))
	}
	assert.Equal(t, ply, book.Len())
}

func TestChoose(t *testing.T) {
	rules := testkit.Rules(t, "english")
	book, start := grown(t, openings.NewBook(rules), growth(1000, 1)), rules.Start()
	best := book.Moves(start)[0]
	choices := func(plies, margin int) map[openings.BookMove]bool {
		seen := map[openings.BookMove]bool{}
		for seed := range uint64(50) {
			v := openings.Variety{Plies: plies, Margin: margin, Seed: seed}
			m, ok := book.Choose(start, v)
			again, _ := book.Choose(start, v)
			require.True(t, ok && m == again && m.Score >= best.Score-margin)
			seen[m] = true
		}
		return seen
	}
	assert.Equal(t, map[openings.BookMove]bool{best: true}, choices(0, 100))
	assert.Greater(t, len(choices(1, 100)), len(choices(1, 0)))

	_, ok := grown(t, openings.NewBook(rules), growth(2, 1)).Choose(start, openings.Variety{})
	assert.False(t, ok, "so short a line is not to be trusted")
	_, ok = book.Choose(testkit.Position(t, rules, "B:W30:B1"), openings.Variety{Plies: 9})
	assert.False(t, ok)
}

func TestBuiltInBooksServeTheirOwnRules(t *testing.T) {
	for _, variant := range []string{"english", "international,draws=repetition"} {
		rules := testkit.Rules(t, variant)
		book, err := openings.BuiltIn(rules)
		require.NoError(t, err)
		assert.True(t, book.Suits(rules))
		assert.Len(t, book.Moves(rules.Start()), len(rules.Moves(rules.Start())))
	}
	book, err := openings.BuiltIn(testkit.Rules(t, "noforce"))
	require.NoError(t, err)
	assert.Zero(t, book.Len())
	assert.False(t, book.Suits(testkit.Rules(t, "english")))
}

func TestADamagedBookIsRefused(t *testing.T) {
	rules := testkit.Rules(t, "english")
	file := encoded(t, grown(t, openings.NewBook(rules), growth(20, 1)))
	_, err := openings.LoadBook(file[:len(file)-1])
	assert.ErrorContains(t, err, "truncated")
	file[len(file)-9]++
	_, err = openings.LoadBook(file)
	assert.ErrorContains(t, err, "damaged")
}

func FuzzLoadBook(f *testing.F) {
	rules, format := testkit.Rules(f, "english"), store.Format{Kind: "book", Version: 1}
	_, payload, err := format.Open(encoded(f, grown(f, openings.NewBook(rules), growth(3, 1))))
	require.NoError(f, err)
	f.Add(payload)
	f.Fuzz(func(t *testing.T, payload []byte) {
		if book, err := openings.LoadBook(format.Seal(rules, payload)); err == nil {
			book.Choose(rules.Start(), openings.Variety{Plies: 1})
			require.GreaterOrEqual(t, grown(t, book, growth(5, 1)).Len(), 5)
		}
	})
}

func BenchmarkBuiltIn(b *testing.B) {
	rules := testkit.Rules(b, "international")
	for b.Loop() {
		_, err := openings.BuiltIn(rules)
		require.NoError(b, err)
	}
}

func ExampleBook_Grow() {
	rules, _ := movegen.Parse("english")
	level := func(movegen.Position) int { return 0 } // a real scorer would search
	book, _ := openings.NewBook(rules).Grow(context.Background(), openings.Growth{
		Positions: 50, PlyCost: 5, Scorers: []func(movegen.Position) int{level},
	})
	fmt.Println(book.Len(), "positions,", len(book.Moves(rules.Start())), "first moves")
	// Output: 50 positions, 7 first moves
}
