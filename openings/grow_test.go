package openings_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/internal/core/board"
	"crownhead/internal/core/store"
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
	b, err := from.Grow(t.Context(), g)
	require.NoError(t, err)
	return b
}

func encoded(t testing.TB, b *openings.Book) []byte {
	t.Helper()
	file, err := b.Encode()
	require.NoError(t, err)
	return file
}

// checkMinimax walks the whole book, and returns its positions and those at its rim.
func checkMinimax(t *testing.T, b *openings.Book) (inside int, rim map[movegen.Position]int) {
	t.Helper()
	seen, rim := map[movegen.Position]bool{}, map[movegen.Position]int{}
	var walk func(movegen.Position)
	walk = func(p movegen.Position) {
		seen[p] = true
		moves := b.Moves(p)
		require.Len(t, moves, len(b.Rules().Moves(p)))
		for _, m := range moves {
			next := p.Play(m.Move)
			replies := b.Moves(next)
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
	walk(b.Rules().Start())
	return len(seen), rim
}

func TestGrowBacksUpScoresAndMergesTranspositions(t *testing.T) {
	for _, variant := range []string{"english", "international", "noforce,flying=true"} {
		scored, g := map[movegen.Position]int{}, growth(300, 1)
		g.Scorers[0] = func(p movegen.Position) int { scored[p]++; return arbitraryScore(p) }
		b := grown(t, openings.NewBook(testkit.Rules(t, variant)), g)
		inside, rim := checkMinimax(t, b)
		assert.Equal(t, []int{300, 300}, []int{b.Len(), inside})
		for p, score := range rim {
			require.Equal(t, []int{arbitraryScore(p), 1}, []int{score, scored[p]})
		}
	}
}

func TestPlyCostTradesDepthForWidth(t *testing.T) {
	empty, g := openings.NewBook(testkit.Rules(t, "english")), growth(200, 1)
	movesFollowed := func(plyCost int) (count int) {
		g.PlyCost = plyCost
		b, start := grown(t, empty, g), empty.Rules().Start()
		for _, first := range b.Moves(start) {
			for _, reply := range b.Moves(start.Play(first.Move)) {
				count += min(reply.Plies-1, 1)
			}
		}
		return count
	}
	assert.Equal(t, 49, movesFollowed(1000))
	assert.Less(t, movesFollowed(0), 40)
}

func TestATrimmedBookKeepsTheScoresOfTheWhole(t *testing.T) {
	whole := grown(t, openings.NewBook(testkit.Rules(t, "english")), growth(600, 1))
	trimmed := whole.Trim(100)
	inside, rim := checkMinimax(t, trimmed)
	assert.Equal(t, []int{100, 100}, []int{trimmed.Len(), inside})
	cut := 0
	for p, score := range rim {
		if moves := whole.Moves(p); len(moves) > 0 {
			require.Equal(t, moves[0].Score, score)
			cut++
		}
	}
	assert.Positive(t, cut)
	assert.Equal(t, encoded(t, whole), encoded(t, whole.Trim(600)))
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
	g.Progress = func(positions int, b func() *openings.Book) error {
		assert.Equal(t, positions, b().Len())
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
	b := grown(t, openings.NewBook(rules), g)
	checkMinimax(t, b)
	ply := 0
	for ; board.Position(played.PositionAt(ply)).Kings() == 0; ply++ {
		assert.NotEmpty(t, b.Moves(played.PositionAt(ply)))
	}
	assert.Equal(t, ply, b.Len())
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

func FuzzDecode(f *testing.F) {
	rules, format := testkit.Rules(f, "english"), store.Format{Kind: "book", Version: 1}
	_, payload, err := format.Open(encoded(f, grown(f, openings.NewBook(rules), growth(3, 1))))
	require.NoError(f, err)
	f.Add(payload)
	f.Fuzz(func(t *testing.T, payload []byte) {
		if b, err := openings.LoadBook(format.Seal(rules, payload)); err == nil {
			b.Choose(rules.Start(), openings.Variety{Plies: 1})
			require.GreaterOrEqual(t, grown(t, b, growth(5, 1)).Len(), 5)
		}
	})
}
