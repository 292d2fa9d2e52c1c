package search_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/eval"
	"crownhead/game"
	"crownhead/internal/testkit"
	"crownhead/movegen"
	"crownhead/search"
	"crownhead/tt"
)

func newSearcher(t testing.TB, rules *movegen.Rules) *search.Searcher {
	t.Helper()
	evaluator, err := eval.New(rules)
	require.NoError(t, err)
	table, err := tt.New(4 << 20)
	require.NoError(t, err)
	t.Cleanup(evaluator.Close)
	t.Cleanup(table.Close)
	return &search.Searcher{Evaluator: evaluator, Table: table}
}

func requireLegal(t *testing.T, g *game.Game, result search.Result) {
	t.Helper()
	require.NotEmpty(t, result.Lines)
	for _, line := range result.Lines {
		require.NotEmpty(t, line.PV)
		replay := g.Clone()
		for _, m := range line.PV {
			require.NoError(t, replay.Play(m), "%s %s", g.Rules(), g.Rules().FEN(g.Position()))
		}
	}
}

func best(g *game.Game, result search.Result) string {
	return g.Rules().Route(g.Position(), result.Lines[0].PV[0]).String()
}

// shortestWin is plain minimax: the plies of the fastest forced win within depth, or 0.
func shortestWin(rules *movegen.Rules, p movegen.Position, depth int) int {
	var wins func(p movegen.Position, depth int) bool
	wins = func(p movegen.Position, depth int) bool {
		return depth > 0 && slices.ContainsFunc(rules.Moves(p), func(m movegen.Move) bool {
			after := p.Play(m)
			return !slices.ContainsFunc(rules.Moves(after), func(reply movegen.Move) bool { return !wins(after.Play(reply), depth-2) })
		})
	}
	for plies := 1; plies <= depth; plies += 2 {
		if wins(p, plies) {
			return plies
		}
	}
	return 0
}

func TestEveryMixGivesLegalLinesAndTrueWinDistances(t *testing.T) {
	searchers, wins := map[[2]any]*search.Searcher{}, 0
	for seed, rules := range testkit.Mixes(t) {
		kind := [2]any{rules.Spec().Size, rules.Spec().Flying}
		if searchers[kind] == nil {
			searchers[kind] = newSearcher(t, rules)
		}
		s, g := searchers[kind], testkit.RandomGame(t, rules, uint64(seed), 400)
		s.Reset()
		g = game.New(rules, g.PositionAt(g.Plies()-3))
		result := s.Search(t.Context(), g, search.Limits{Depth: 8, MultiPV: 2}, nil)
		requireLegal(t, g, result)
		if want := shortestWin(rules, g.Position(), 3); want > 0 {
			plies, _ := result.Lines[0].Score.WinIn()
			assert.Equal(t, want, plies, "%s %s", rules, rules.FEN(g.Position()))
			wins++
		}
	}
	assert.Greater(t, wins, 20)
}

func TestOneThreadRepeatsItself(t *testing.T) {
	rules := testkit.Rules(t, "international")
	s, g := newSearcher(t, rules), testkit.RandomGame(t, rules, 3, 20)
	run := func() search.Result {
		s.Reset()
		result := s.Search(t.Context(), g, search.Limits{Nodes: 50_000}, nil)
		result.Time = 0
		return result
	}
	first := run()
	assert.Equal(t, first, run())
	assert.InDelta(t, 50_000, first.Nodes, 100)
}

func TestNothingIsAllocatedPerNode(t *testing.T) {
	for _, variant := range []string{"international", "noforce"} {
		rules := testkit.Rules(t, variant)
		s, g := newSearcher(t, rules), testkit.RandomGame(t, rules, 1, 30)
		assert.Less(t, testing.AllocsPerRun(2, func() { s.Search(t.Context(), g, search.Limits{Nodes: 100_000}, nil) }), 30.0)
	}
}

func TestMultiPVAndChosenMoves(t *testing.T) {
	rules := testkit.Rules(t, "english")
	s, g := newSearcher(t, rules), testkit.Game(t, rules, "")
	all := s.Search(t.Context(), g, search.Limits{Depth: 8, MultiPV: 99}, nil)
	requireLegal(t, g, all)
	require.Len(t, all.Lines, 7)
	assert.True(t, slices.IsSortedFunc(all.Lines, func(a, b search.Line) int { return int(b.Score - a.Score) }))

	worst := all.Lines[6].PV[0]
	only := s.Search(t.Context(), g, search.Limits{Depth: 8, MultiPV: 2, Moves: []movegen.Move{worst, {}}}, nil)
	require.Len(t, only.Lines, 1)
	assert.Equal(t, worst, only.Lines[0].PV[0])
}

func TestLoserRepeatsAPositionOfTheGame(t *testing.T) {
	rules := testkit.Rules(t, "english")
	s := newSearcher(t, rules)
	g := testkit.Game(t, rules, "B:WK29,K30,K31,K32:BK1", "1-6", "29-25", "6-1", "25-29")
	assert.Less(t, s.Search(t.Context(), g, search.Limits{Depth: 2}, nil).Lines[0].Score, search.Score(-100), "once is no draw")

	for _, move := range []string{"1-6", "29-25", "6-1", "25-29"} {
		require.NoError(t, g.PlayText(move))
	}
	result := s.Search(t.Context(), g, search.Limits{Depth: 6}, nil)
	assert.Equal(t, "1-6", best(g, result))
	assert.Zero(t, result.Lines[0].Score)

	fresh := s.Search(t.Context(), game.New(rules, g.Position()), search.Limits{Depth: 6}, nil)
	assert.Less(t, fresh.Lines[0].Score, search.Score(-100))
}

func TestMoveCountsDrawInsideTheTree(t *testing.T) {
	rules := testkit.Rules(t, "english")
	row := testkit.Vectors(t, "draws.tsv")[2] // two kings against one, drawn on the last ply
	g := testkit.Game(t, rules, row["fen"], strings.Fields(row["moves"])...)
	s := newSearcher(t, rules)
	requireLegal(t, g, s.Search(t.Context(), g, search.Limits{Depth: 4}, nil))

	require.NoError(t, g.Undo(2))
	assert.Zero(t, s.Search(t.Context(), g, search.Limits{Depth: 10}, nil).Lines[0].Score)
	assert.NotZero(t, s.Search(t.Context(), game.New(rules, g.Position()), search.Limits{Depth: 10}, nil).Lines[0].Score)
}

func TestAWonEndingIsWonWhenTheClientPlaysOnPastACount(t *testing.T) {
	testkit.SkipIfShort(t)
	// By our count these are drawn after five moves each.
	rules := testkit.Rules(t, "english,draws=international")
	for _, fen := range []string{"W:WK29,K30:BK1", "W:WK4,K29:BK32", "B:WK28:BK3,K21"} {
		g := testkit.Game(t, rules, fen)
		winner := g.Position().Turn()
		players := [2]*search.Searcher{newSearcher(t, rules), newSearcher(t, rules)}
		for g.Plies() < 100 && rules.CanMove(g.Position()) {
			result := players[g.Position().Turn()].Search(t.Context(), g, search.Limits{Nodes: 200_000}, nil)
			require.NoError(t, g.Play(result.Lines[0].PV[0]))
		}
		outcome, _ := g.Result()
		assert.Equal(t, game.WinFor(winner), outcome, fen)
		assert.Greater(t, g.Plies(), 10, fen)
	}
}

func TestNoPieceIsGivenAwayOnTheLastPlyOfACount(t *testing.T) {
	rules := testkit.Rules(t, "english,draws=international")
	s, checked := newSearcher(t, rules), 0
	for seed := range uint64(50) {
		g, random := testkit.Game(t, rules, "B:WK22,K23:BK10"), rand.New(rand.NewPCG(seed, 0))
		safeMoves := func() []movegen.Move {
			return slices.DeleteFunc(rules.Moves(g.Position()), func(m movegen.Move) bool { return rules.CanCapture(g.Position().Play(m)) })
		}
		for g.Plies() < 9 && len(safeMoves()) > 0 {
			require.NoError(t, g.Play(safeMoves()[random.IntN(len(safeMoves()))]))
		}
		if g.Plies() < 9 || rules.CanCapture(g.Position()) {
			continue
		}
		line := s.Search(t.Context(), g, search.Limits{Depth: 8}, nil).Lines[0]
		if _, wins := line.Score.WinIn(); !wins {
			assert.Zero(t, line.Score)
			after := game.New(testkit.Rules(t, "english"), g.Position().Play(line.PV[0]))
			assert.Negative(t, s.Search(t.Context(), after, search.Limits{Depth: 8}, nil).Lines[0].Score, rules.FEN(g.Position()))
			checked++
		}
	}
	assert.Greater(t, checked, 10)
}

func TestOptionalCaptureMayBeDeclined(t *testing.T) {
	const trap = "W:W22,24,29,30:B6,8,10,11,18" // 22x15 is met by a double jump
	for variant, wantCapture := range map[string]bool{"english": true, "noforce": false} {
		rules := testkit.Rules(t, variant)
		g := testkit.Game(t, rules, trap)
		result := newSearcher(t, rules).Search(t.Context(), g, search.Limits{Depth: 2}, nil)
		assert.Equal(t, wantCapture, g.Position().IsCapture(result.Lines[0].PV[0]), variant)
	}
}

func TestThreadsStopWithTheContext(t *testing.T) {
	rules := testkit.Rules(t, "international")
	s, g := newSearcher(t, rules), testkit.Game(t, rules, "")
	s.Threads = 4
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var last search.Result
	result := s.Search(ctx, g, search.Limits{}, func(r search.Result) {
		last = r
		if r.Depth >= 8 {
			cancel()
		}
	})
	requireLegal(t, g, result)
	assert.Equal(t, last, result)
	requireLegal(t, g, s.Search(ctx, g, search.Limits{}, nil))
}

func TestThreadsReportEveryDepthOnce(t *testing.T) {
	rules := testkit.Rules(t, "english")
	s, g := newSearcher(t, rules), testkit.Game(t, rules, "")
	for s.Threads = 2; s.Threads <= 5; s.Threads++ {
		var depths []int
		result := s.Search(t.Context(), g, search.Limits{Depth: 13, MultiPV: 3}, func(r search.Result) {
			requireLegal(t, g, r)
			depths = append(depths, r.Depth)
		})
		assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13}, depths)
		assert.Equal(t, 13, result.Depth)
		assert.Len(t, result.Lines, 3)
	}
}

func TestThreadsFindTheWinThatOneFinds(t *testing.T) {
	rules := testkit.Rules(t, "international")
	s, g := newSearcher(t, rules), testkit.Game(t, rules, "W:W10,16,19,28,31,33,46:B7,8,12,17,26,37,42")
	s.Threads = 3
	result := s.Search(t.Context(), g, search.Limits{Depth: 16}, nil)
	requireLegal(t, g, result)
	plies, _ := result.Lines[0].Score.WinIn()
	assert.Equal(t, 13, plies)
	assert.Equal(t, "46-41", best(g, result))
}

func TestClockWaitsForThePonderHit(t *testing.T) {
	rules := testkit.Rules(t, "english")
	s, g := newSearcher(t, rules), testkit.Game(t, rules, "")
	hit, hitDepth := make(chan struct{}), 12
	result := s.Search(t.Context(), g, search.Limits{Clock: &search.Clock{Left: time.Nanosecond}, PonderHit: hit}, func(r search.Result) {
		if r.Depth == hitDepth {
			close(hit)
			hitDepth = -1
		}
	})
	assert.Contains(t, []int{12, 13}, result.Depth)
}

func TestAStoppedSearchClaimsNoLossThatItHasNotProved(t *testing.T) {
	rules := testkit.Rules(t, "english")
	s, claims := newSearcher(t, rules), 0
	s.Table, _ = tt.New(1 << 14)
	for seed := range uint64(40) {
		played := testkit.RandomGame(t, rules, seed, 400)
		g := game.New(rules, played.PositionAt(played.Plies()-8))
		for nodes := uint64(10); nodes < 2000; nodes += nodes / 8 {
			s.Reset()
			plies, _ := s.Search(t.Context(), g, search.Limits{Nodes: nodes}, nil).Lines[0].Score.WinIn()
			if plies >= 0 || plies < -6 {
				continue
			}
			claims++
			for _, m := range rules.Moves(g.Position()) {
				require.Positive(t, shortestWin(rules, g.Position().Play(m), -plies), "%s after %d nodes", rules.FEN(g.Position()), nodes)
			}
		}
	}
	assert.Positive(t, claims)
}

func TestNoMoveGivesNoLine(t *testing.T) {
	rules := testkit.Rules(t, "english")
	assert.Empty(t, newSearcher(t, rules).Search(t.Context(), testkit.Game(t, rules, "B:W30:B"), search.Limits{}, nil).Lines)
}

func BenchmarkSearch(b *testing.B) {
	for _, variant := range []string{"english", "international"} {
		b.Run(variant, func(b *testing.B) {
			rules := testkit.Rules(b, variant)
			s, g, nodes := newSearcher(b, rules), testkit.Game(b, rules, ""), uint64(0)
			for b.Loop() {
				s.Reset()
				nodes += s.Search(b.Context(), g, search.Limits{Nodes: 3_000_000}, nil).Nodes
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
		})
	}
}

func TestAnotherEvaluatorLeavesNoScoreBehind(t *testing.T) {
	english := testkit.Rules(t, "english")
	g, limits := game.New(english, english.Start()), search.Limits{Depth: 6}
	fresh, used := newSearcher(t, english), newSearcher(t, testkit.Rules(t, "noforce"))
	other := used.Search(t.Context(), g, limits, nil)
	used.Evaluator = fresh.Evaluator
	used.Reset()
	got, want := used.Search(t.Context(), g, limits, nil), fresh.Search(t.Context(), g, limits, nil)
	require.NotEqual(t, want.Nodes, other.Nodes)
	assert.Equal(t, []any{want.Nodes, want.Lines}, []any{got.Nodes, got.Lines})
}

func TestAStoppedSearchGivesAWholeLine(t *testing.T) {
	rules := testkit.Rules(t, "international")
	s := newSearcher(t, rules)
	g := testkit.Game(t, rules, "B:W22,23,32,33,34,36,37,39,42,43,44,48:B3,6,8,11,12,13,14,15,16,21,25,26")
	for nodes := uint64(2000); nodes < 150_000; nodes += nodes / 8 {
		s.Reset()
		result := s.Search(t.Context(), g, search.Limits{Nodes: nodes}, nil)
		requireLegal(t, g, result)
		assert.GreaterOrEqual(t, len(result.Lines[0].PV), result.Depth/2, "after %d nodes", nodes)
	}
}
