package level_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/game"
	"crownhead/internal/level"
	"crownhead/internal/testkit"
	"crownhead/movegen"
)

func TestParse(t *testing.T) {
	var levels []level.Level
	for _, text := range level.Choices() {
		l, err := level.Parse(strings.ToUpper(text))
		require.NoError(t, err)
		levels = append(levels, l)
	}
	assert.Equal(t, []level.Level{level.Easy, level.Normal, level.Hard, level.Max, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, levels)
	for _, text := range []string{"", "0", "11", "expert"} {
		_, err := level.Parse(text)
		assert.ErrorContains(t, err, "easy, normal, hard, max or 1-10")
	}
}

func TestEveryMixGetsLegalMoves(t *testing.T) {
	arenas := map[int]*arena{8: newArena(t, "english"), 10: newArena(t, "international")} // any weights for the board will do
	for i, rules := range testkit.Mixes(t) {
		g := testkit.RandomGame(t, rules, uint64(i), 10+i%60)
		for l := level.Level(1); l <= level.Top && rules.CanMove(g.Position()); l++ {
			require.NoError(t, g.Play(arenas[rules.Spec().Size].turn(g).Choose(l, 1).Move), "%s at level %s", rules, l)
		}
	}
}

func TestASeedRepeatsItsChoice(t *testing.T) {
	a := newArena(t, "english")
	turn, seen := a.turn(testkit.Game(t, a.rules, "")), map[movegen.Move]bool{}
	for seed := range uint64(30) {
		choice := turn.Choose(level.Easy, seed)
		turn.Hint()
		assert.Equal(t, choice, turn.Choose(level.Easy, seed))
		seen[choice.Move] = true
	}
	assert.Greater(t, len(seen), 2)
}

func TestLimits(t *testing.T) {
	a := newArena(t, "english")
	turn := a.turn(testkit.Game(t, a.rules, ""))
	turn.Moves, turn.Depth = a.rules.Moves(a.rules.Start())[2:4], 2
	for seed := range uint64(10) {
		choice := turn.Choose(level.Top, seed)
		assert.Contains(t, turn.Moves, choice.Move)
		assert.LessOrEqual(t, choice.Depth, 2)
	}
	assert.Zero(t, a.turn(testkit.Game(t, a.rules, "W:W5:B1")).Hint())
}

func TestACrowdOfKingsTakesNoLonger(t *testing.T) {
	a := newArena(t, "international,capture=optional")
	g := testkit.Game(t, a.rules, "W:WK1,K3,K5,K16,K18,K20,K36,K38,K40,K47,K49:BK7,K9,K12,K14,K22,K24,K27,K29,K32,K34,K42,K44")
	choice := a.turn(g).Choose(level.Top, 1)
	assert.Less(t, choice.Nodes, uint64(15_000))
	assert.NoError(t, g.Play(choice.Move))
}

func TestAHintIsCareful(t *testing.T) {
	a := newArena(t, "english")
	var offered, taken int
	for _, p := range a.middleGames(400) {
		careless := func(m movegen.Move) bool { return drops(a.rules, p, m) || allowsShot(a.rules, p, m) }
		moves := a.rules.Moves(p)
		if safe := slices.DeleteFunc(slices.Clone(moves), careless); len(safe) > 1 && len(safe) < len(moves) {
			if offered++; careless(a.turn(game.New(a.rules, p)).Hint().Move) {
				taken++
			}
		}
	}
	require.Greater(t, offered, 100)
	assert.Less(t, taken, offered/10, "only real sacrifices may look careless")
}

func TestTheWeakestLevelFinishesWonEndings(t *testing.T) {
	for variant, fens := range map[string][]string{
		"english":       {"W:WK29,K30:BK1", "W:WK29,K30,K31,K32:BK1,K5", "W:W29,30,31:BK1", "W:WK9,K14,K18:BK2,K6"},
		"noforce":       {"W:WK29,K30,K31:BK1"},
		"international": {"W:WK46,36,45,48,49,50:BK1"},
	} {
		a := newArena(t, variant)
		for _, fen := range fens {
			for seed := range uint64(3) {
				assert.Equal(t, 1.0, a.playOut(testkit.Game(t, a.rules, fen), 1, level.Hard, seed), "%s %s, seed %d", variant, fen, seed)
			}
		}
	}
}

func TestNamedLevelsBeatTheOneBelow(t *testing.T) {
	a := newArena(t, "english")
	assert.GreaterOrEqual(t, a.match(level.Easy, randomMover, 60), 70.0)
	assert.GreaterOrEqual(t, a.match(level.Normal, level.Easy, 30), 75.0)
	assert.GreaterOrEqual(t, a.match(level.Hard, level.Normal, 20), 75.0)
}
