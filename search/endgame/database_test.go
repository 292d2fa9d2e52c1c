package endgame

import (
	"bytes"
	"cmp"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/internal/core/board"
	"crownhead/internal/testkit"
	"crownhead/movegen"
)

func openBuiltIn(t testing.TB, variant string) *Database {
	t.Helper()
	db, err := Open(testkit.Rules(t, variant), "", MaxPieces)
	require.NoError(t, err)
	return db
}

func verify(t *testing.T, db *Database, pieces int) (Tally, error) {
	return db.Verify(t.Context(), pieces, 2, nil)
}

func TestAgreesWithOtherDatabases(t *testing.T) {
	open := map[string]*Database{
		"english":       openBuiltIn(t, "english,draws=repetition"),
		"international": openBuiltIn(t, "international,draws=repetition"),
	}
	for _, row := range testkit.Vectors(t, "endgames.tsv") {
		db := open[row["variant"]]
		p := testkit.Position(t, db.rules, row["fen"])
		verdict, ok := db.Verdict(p)
		require.True(t, ok)
		assert.Equal(t, row["value"], verdict.String(), row["fen"])
		value, _, ok := db.Probe(p, movegen.DrawCount{})
		assert.Equal(t, !db.rules.CanCapture(p), ok)
		assert.True(t, !ok || value == int(verdict), row["fen"])
	}
}

func TestCountsEqualChinooks(t *testing.T) {
	db := openBuiltIn(t, "english")
	for pieces, want := range map[int]int64{
		2: 6_972, 3: 261_224, 4: 7_092_774, 5: 148_688_232, 6: 2_503_611_964, 7: 34_779_531_480,
	} {
		held, oneSided := db.layout.census(pieces)
		assert.Equal(t, want, held+oneSided)
	}
}

func TestBuiltInSets(t *testing.T) {
	others := map[string]int{"frisian": 3, "frysk": 3, "killer": 3, "losing": 3, "poddavki": 3, "breakthrough": 5}
	for _, variant := range testkit.CostlyVariants() {
		db := openBuiltIn(t, variant)
		require.Equal(t, cmp.Or(others[variant], builtInPieces), db.Pieces(), variant)
		require.True(t, db.Sets()[db.Pieces()-MinPieces].Counted, variant)
		if db.layout.size == board.MaxSize { // checking the counts too would take seconds
			db = openBuiltIn(t, variant+",draws="+drawsWithoutCounts(variant))
		}
		requireSound(t, db, 3)
	}
	if !testing.Short() {
		requireSound(t, openBuiltIn(t, "english,draws=repetition"), builtInPieces)
	}
}

func TestVerdictsOfOtherWaysToWin(t *testing.T) {
	for _, c := range []struct {
		variant, fen string
		want         Verdict
	}{
		{"losing", "W:W:B1", Win},
		{"losing", "W:W28:B23", Loss}, // White must take the last piece
		{"losing", "W:W33:B23", Win},
		{"breakthrough", "W:W6:B39,40", Win},
		{"breakthrough", "W:W16:B45", Loss},
		{"breakthrough", "B:WK1:B45", Loss},
	} {
		db := openBuiltIn(t, c.variant)
		verdict, ok := db.Verdict(testkit.Position(t, db.rules, c.fen))
		assert.True(t, ok)
		assert.Equal(t, c.want, verdict, c)
	}
}

func TestKingRunsChangeFrisianVerdicts(t *testing.T) {
	db, random, changed := openBuiltIn(t, "frisian"), rand.New(rand.NewPCG(1, 1)), 0
	for range 5000 {
		p := board.Position(testkit.RandomEnding(db.rules, random, 3))
		king := p.Own() & p.Kings()
		if king == 0 || king == p.Own() {
			continue
		}
		free, _ := db.Verdict(movegen.Position(p))
		tired, _ := db.Verdict(movegen.Position(p.WithKingRun(p.Turn(), king, board.LongestKingRun)))
		require.LessOrEqual(t, tired, free)
		if tired < free {
			changed++
		}
	}
	assert.Positive(t, changed)
}

func requireSound(t *testing.T, db *Database, most int) {
	t.Helper()
	for pieces := MinPieces; pieces <= most; pieces++ {
		tally, err := verify(t, db, pieces)
		require.NoError(t, err, db.rules)
		require.Equal(t, db.Sets()[pieces-MinPieces].Positions, tally.Total(), db.rules)
	}
}

func TestVerifyFindsWrongEntries(t *testing.T) {
	kings := material{force{kings: 2}, force{kings: 1}}
	for name, spoil := range map[string]func(*table){
		"verdict": func(t *table) {
			t.verdicts.data = bytes.Clone(t.verdicts.data)
			t.verdicts.data[0] = t.verdicts.data[0]>>verdictBits<<verdictBits | byte(Draw-Loss)
		},
		"distance": func(t *table) { t.distances.starts = make([]byte, len(t.distances.starts)) },
	} {
		db := openBuiltIn(t, "english")
		spoil(db.tables[kings.key()])
		_, err := verify(t, db, 3)
		assert.ErrorContains(t, err, "but its moves make it", name)
	}
}

func TestVerifyFindsWinsThatACountSpoils(t *testing.T) {
	db := openBuiltIn(t, "frisian")
	counted := db.tables[material{force{kings: 2}, force{kings: 1}}.key()].counted
	counted.verdicts.starts = make([]byte, len(counted.verdicts.starts))
	_, err := verify(t, db, 3)
	assert.ErrorContains(t, err, "under the draw counts, but its moves make it")
}

func TestEdgesOfTheDatabase(t *testing.T) {
	db := openBuiltIn(t, "english")
	for fen, want := range map[string]Verdict{"W:W:B1": Loss, "W:W:B": Loss, "B:W:B1": Win, "W:W5:B1": Loss} {
		verdict, ok := db.Verdict(testkit.Position(t, db.rules, fen))
		assert.True(t, ok && verdict == want, fen)
	}
	_, _, ok := db.Probe(testkit.Position(t, db.rules, "W:W30,31,32:B1,2"), movegen.DrawCount{})
	assert.False(t, ok)
	assert.Zero(t, openBuiltIn(t, "russian,flying=false").Pieces())
	assert.Equal(t, builtInPieces, openBuiltIn(t, "english,first=white,draws=repetition").Pieces())
}

func TestProbeAllocatesNothing(t *testing.T) {
	db := openBuiltIn(t, "international")
	p := testkit.Position(t, db.rules, "W:WK8,24:B16,31")
	assert.Zero(t, testing.AllocsPerRun(10, func() { db.Probe(p, movegen.DrawCount{}) }))
}

func BenchmarkProbe(b *testing.B) {
	for _, variant := range []string{"english", "international"} {
		db, random := openBuiltIn(b, variant), rand.New(rand.NewPCG(1, 1))
		var positions [1 << 14]movegen.Position
		for i := range positions {
			positions[i] = testkit.RandomEnding(db.rules, random, builtInPieces)
		}
		b.Run(variant, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				db.Probe(positions[i%len(positions)], movegen.DrawCount{})
			}
		})
	}
}

func BenchmarkOpen(b *testing.B) {
	for b.Loop() {
		openBuiltIn(b, "international")
	}
}
