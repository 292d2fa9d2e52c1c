package analysis

import (
	"context"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/game"
	"crownhead/game/pdn"
	"crownhead/game/player"
	"crownhead/internal/app/scores"
	"crownhead/internal/app/words"
	"crownhead/internal/chances"
	"crownhead/internal/core/scale"
	"crownhead/internal/notation"
	"crownhead/internal/testkit"
	"crownhead/movegen"
	"crownhead/search"
)

func newAnalyst(t testing.TB, threads int, limits search.Limits) *Analyst {
	t.Helper()
	options := player.Defaults()
	options.Threads = threads
	a := New(player.New(options), limits)
	t.Cleanup(a.Close)
	return a
}

func reviews(t testing.TB, a *Analyst, text string) (all []*Review) {
	t.Helper()
	for record, err := range pdn.Read(strings.NewReader(text), pdn.Options{}) {
		require.NoError(t, err)
		review, err := a.Review(t.Context(), record, nil)
		require.NoError(t, err)
		all = append(all, review)
	}
	return all
}

func findings(t *testing.T, text string, limits search.Limits) []*Finding {
	t.Helper()
	return reviews(t, newAnalyst(t, 1, limits), text)[0].Findings
}

// replay fails unless the moves are legal from p on, and returns where they lead.
func replay(t *testing.T, rules *movegen.Rules, p movegen.Position, moves []movegen.Move) movegen.Position {
	t.Helper()
	g := game.New(rules, p)
	for _, m := range moves {
		require.NoError(t, g.Play(m))
	}
	return g.Position()
}

func TestVerdictsAddUpInEveryVariant(t *testing.T) {
	a := newAnalyst(t, 2, search.Limits{Nodes: 500})
	for _, variant := range movegen.Variants() {
		rules := testkit.Rules(t, variant)
		review, err := a.Review(t.Context(), pdn.FromGame(testkit.RandomGame(t, rules, 1, 120)), nil)
		require.NoError(t, err)
		faults := 0
		for ply, f := range review.Findings {
			if ply > 0 {
				assert.Equal(t, scores.PlyEarlier(f.Best().Score), review.Findings[ply-1].Played.Score, variant)
			}
			isBest := f.Judgement == Best || f.Judgement == Forced
			assert.Equal(t, isBest, f.Played.Score == f.Best().Score, variant)
			assert.Equal(t, isBest, f.Move() == f.Best().PV[0], variant)
			replay(t, rules, f.Position, f.Best().PV)

			why := f.Why(notation.New(rules, notation.Numeric))
			if !f.Judgement.IsFault() {
				assert.Empty(t, why)
				continue
			}
			faults++
			assert.Regexp(t, `^[A-Z][^.{}]+\.$`, why, variant)
			for _, end := range []movegen.Position{replay(t, rules, f.Position, f.Better), replay(t, rules, f.After(), f.Refutation)} {
				assert.False(t, rules.CanCapture(end) && rules.Spec().Capture != movegen.CaptureOptional, "%s: a line ends in mid-exchange", variant)
			}
		}
		assert.Positive(t, faults, variant)
	}
}

// In shot, White's first move allows a combination in which Black gives four men.
const shot = `[GameType "20"][FEN "W:W6,24,33,34,37,38,39,40,42,44,45,47,48,49:B1,2,4,8,9,10,12,13,14,15,22,25,26,36"] 1. 34-29 22-28 `

func TestAShotIsChargedToTheMoveThatAllowsIt(t *testing.T) {
	testkit.SkipIfShort(t)
	review := reviews(t, newAnalyst(t, 2, search.Limits{Nodes: 1_000_000}), shot)[0]
	allows, starts := review.Findings[0], review.Findings[1]
	require.Equal(t, Blunder, allows.Judgement)
	assert.Equal(t, "Allows 22-28: Black gives four men and takes five with 14x23x34x43x32x41.", allows.Why(words.Notation(review.Record, notation.Auto)))
	assert.Len(t, allows.Refutation, 9)
	assert.Equal(t, OnlyMove, starts.Remark)
}

func TestSacrificesThatTheGameBearsOutAreNoBlunders(t *testing.T) {
	all := findings(t, shot+"2. 33x22 12-17 3. 22x11 2-7 4. 11x2 8-12 5. 2x19 14x41", search.Limits{Depth: 1})
	assert.Equal(t, Blunder, all[0].Judgement)
	for ply := 1; ply < len(all)-1; ply += 2 {
		assert.Equal(t, Best, all[ply].Judgement, ply)
	}
}

func TestADatabaseWinIsPlayedOut(t *testing.T) {
	review := reviews(t, newAnalyst(t, 1, search.Limits{Depth: 2}), "W:WK1,K2:BK32")[0]
	f, rules := review.Findings[0], review.Record.Rules
	assert.False(t, rules.CanMove(replay(t, rules, f.Position, f.Best().PV)))
	assert.Equal(t, 33, WinLength(rules, f.Position, f.Best()))
	assert.Equal(t, "By the endgame databases, in 33 plies.", WinNote(rules, f.Position, search.Line{Score: scale.KnownWin, PV: f.Best().PV}))
}

func TestADatabaseDrawHasALine(t *testing.T) {
	f := findings(t, `[Variant "frisian"][FEN "W:WK27,K35:BK23"]`, search.Limits{Depth: 2})[0]
	assert.Equal(t, chances.Known(0), f.Chances(f.Best()))
	assert.GreaterOrEqual(t, len(f.Best().PV), shownPlies)
}

func TestMovesOfALostPositionAreNotPraised(t *testing.T) {
	review := reviews(t, newAnalyst(t, 1, search.Limits{Depth: 4}), `[FEN "W:W30:B1,2,3,4,5,6,7,8"] 30-26 8-11 26-22 *`)[0]
	for _, f := range []*Finding{review.Findings[0], review.Findings[2]} {
		assert.Equal(t, "already lost", f.Verdict())
		assert.Zero(t, f.NAG())
	}
	assert.Contains(t, review.Summary(words.Notation(review.Record, notation.Auto), movegen.White), "0 of 0 choices best")
}

func TestReviewsDoNotDependOnThreadsOrNeighbours(t *testing.T) {
	var games []string
	for _, variant := range []string{"english", "international"} {
		games = append(games, pdn.FromGame(testkit.RandomGame(t, testkit.Rules(t, variant), 1, 30)).String())
	}
	for _, limits := range []search.Limits{{Depth: 5}, {Nodes: 2000}} {
		one := reviews(t, newAnalyst(t, 1, limits), games[0]+games[1])
		many := reviews(t, newAnalyst(t, 5, limits), games[1]+games[0])
		require.Len(t, one[0].Findings, 30)
		assert.Equal(t, one[0].Findings, many[1].Findings)
		assert.Equal(t, one[1].Findings, many[0].Findings)
	}
}

func TestProgressRisesToTheEnd(t *testing.T) {
	record := pdn.FromGame(testkit.RandomGame(t, testkit.Rules(t, "english"), 2, 20))
	var told []int
	_, err := newAnalyst(t, 3, search.Limits{Depth: 2}).Review(t.Context(), record, func(done, total int) {
		assert.Equal(t, 20, total)
		told = append(told, done)
	})
	require.NoError(t, err)
	assert.IsNonDecreasing(t, told)
	assert.Less(t, told[0], 3)
	assert.Equal(t, 20, told[len(told)-1])
}

func TestACancelledReviewGivesNothing(t *testing.T) {
	record := pdn.FromGame(testkit.RandomGame(t, testkit.Rules(t, "english"), 2, 20))
	ctx, cancel := context.WithCancel(t.Context())
	review, err := newAnalyst(t, 2, search.Limits{Depth: 2}).Review(ctx, record, func(int, int) { cancel() })
	require.ErrorIs(t, err, context.Canceled)
	assert.Nil(t, review)
}

// BenchmarkKingMoves shows how the time of a review grows with a game in which nothing changes for good.
func BenchmarkKingMoves(b *testing.B) {
	for _, plies := range []int{2000, 4000, 8000} {
		text := `[GameType "21"] [FEN "B:WK31,K32:BK1,K2"] ` + strings.Repeat("1-5 32-28 5-1 28-32 ", plies/4)
		b.Run(strconv.Itoa(plies), func(b *testing.B) {
			a := newAnalyst(b, 1, search.Limits{Depth: 1})
			for b.Loop() {
				require.Len(b, reviews(b, a, text)[0].Findings, plies)
			}
		})
	}
}
