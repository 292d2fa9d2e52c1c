package endgame

import (
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"crownhead/internal/testkit"
	"crownhead/movegen"
)

func newBuilder(t *testing.T, variant, folder string, pieces int) *Builder {
	t.Helper()
	b, err := NewBuilder(testkit.Rules(t, variant), folder, pieces)
	require.NoError(t, err)
	return b
}

func run(t *testing.T, b *Builder) *Database {
	t.Helper()
	db, err := b.Run(t.Context())
	require.NoError(t, err)
	return db
}

func TestBuildsAnyRules(t *testing.T) {
	testkit.SkipIfShort(t)
	mixes := slices.DeleteFunc(testkit.Mixes(t), func(r *movegen.Rules) bool { return r.Spec().First == movegen.White })
	for i, rules := range mixes {
		pieces := 2
		if rules.Spec().Size == 8 && i%7 == 0 {
			pieces = 3
		}
		db, err := Build(t.Context(), rules, pieces)
		require.NoError(t, err)
		requireSound(t, db, pieces)
	}
}

// encoded returns the file of one set.
func encoded(t testing.TB, db *Database, pieces int) []byte {
	t.Helper()
	var file bytes.Buffer
	require.NoError(t, db.encodeSet(&file, pieces))
	return file.Bytes()
}

func TestBuildsEveryVariant(t *testing.T) {
	for _, variant := range append(testkit.CostlyVariants(), "losing,size=8,flying=false") {
		rules := testkit.Rules(t, variant)
		pieces := 3
		if rules.Spec().Size == 10 && variant != "frisian" && variant != "breakthrough" {
			pieces = 2
		}
		built, builtIn := run(t, newBuilder(t, variant, "", pieces)), openBuiltIn(t, variant)
		if builtIn.Pieces() == 0 {
			requireSound(t, built, pieces)
			continue
		}
		for _, m := range built.layout.materials(pieces) {
			got, _ := built.tables[m.key()].under(built.draws)
			want, _ := builtIn.tables[m.key()].under(builtIn.draws)
			require.Equal(t, contents(t, builtIn, want), contents(t, built, got), "%s %s: the built-in sets are out of date", variant, m)
		}
	}
}

// contents returns a checksum of a table's verdicts and distances, however tightly they are packed.
func contents(t *testing.T, db *Database, of *table) uint32 {
	t.Helper()
	sum := crc32.ChecksumIEEE(of.verdicts.data)
	if of.uncounted != nil {
		sum ^= contents(t, db, of.uncounted)
	}
	for block := range of.distances.count {
		distances, ok := db.distances(of, block)
		require.True(t, ok)
		sum = crc32.Update(sum, crc32.IEEETable, distances[:min(distanceBlock, of.shape.indexes()-block*distanceBlock)])
	}
	return sum
}

func TestThreadsChangeNothing(t *testing.T) {
	one, many := newBuilder(t, "noforce", "", 3), newBuilder(t, "noforce", "", 3)
	one.Threads, many.Threads = 1, 5
	var work atomic.Int64
	many.Progress = func(n int64) { work.Add(n) }
	needs := many.Needs()
	assert.Equal(t, encoded(t, run(t, one), 3), encoded(t, run(t, many), 3))
	assert.EqualValues(t, needs.Work, work.Load())
}

func TestResumes(t *testing.T) {
	want := encoded(t, run(t, newBuilder(t, "english", t.TempDir(), 3)), 3)
	interrupted, killed := t.TempDir(), t.TempDir()
	b := newBuilder(t, "english", interrupted, 3)
	b.Threads = 1
	ctx, cancel := context.WithCancel(t.Context())
	whole, done := b.Needs().Work, int64(0)
	b.Progress = func(work int64) {
		if done += work; done > whole/2 && ctx.Err() == nil {
			assert.NoError(t, os.CopyFS(killed, os.DirFS(interrupted)))
			cancel()
		}
	}
	_, err := b.Run(ctx)
	require.ErrorIs(t, err, context.Canceled)
	require.NoError(t, os.WriteFile(filepath.Join(killed, ".english-3.db.1.tmp"), []byte("half"), 0o644))

	for _, folder := range []string{interrupted, killed} {
		b = newBuilder(t, "english", folder, 3)
		left := b.Needs().Work
		assert.True(t, left > 0 && left < whole*9/10, "%d of %d", left, whole)
		assert.Equal(t, want, encoded(t, run(t, b), 3))
		files, err := os.ReadDir(folder)
		require.NoError(t, err)
		assert.Len(t, files, 2)
		assert.Zero(t, newBuilder(t, "english", folder, 3).Needs().Work)
	}
}

func TestShardsShareOutTheTables(t *testing.T) {
	const shards = 3
	want := encoded(t, run(t, newBuilder(t, "english", t.TempDir(), 3)), 3)
	folder, waits := t.TempDir(), 0
	var work [shards]int64
	for turn := 0; ; turn++ {
		require.Less(t, turn, 20)
		b := newBuilder(t, "english", folder, 3)
		b.Threads, b.Shard, b.Shards = 1, turn%shards+1, shards
		b.Progress = func(done int64) { work[turn%shards] += done }
		db, err := b.Run(t.Context())
		if errors.Is(err, ErrWaiting) {
			waits++
			continue
		}
		require.NoError(t, err)
		if db.Pieces() == 3 {
			assert.Equal(t, want, encoded(t, db, 3))
			break
		}
	}
	assert.Positive(t, waits)
	assert.NotContains(t, work, int64(0))
	assert.Equal(t, newBuilder(t, "english", "", 3).Needs().Work, work[0]+work[1]+work[2], "no table is solved twice")
}

func TestShardsMayRunAtOnce(t *testing.T) {
	const shards, rounds = 3, 3
	want := encoded(t, run(t, newBuilder(t, "english", t.TempDir(), 3)), 3)
	for range rounds {
		folder := t.TempDir()
		var group errgroup.Group
		for shard := 1; shard <= shards; shard++ {
			b := newBuilder(t, "english", folder, 3)
			b.Threads, b.Shard, b.Shards = 1, shard, shards
			group.Go(func() error {
				if _, err := b.Run(t.Context()); !errors.Is(err, ErrWaiting) {
					return err
				}
				return nil
			})
		}
		require.NoError(t, group.Wait())
		assert.Equal(t, want, encoded(t, run(t, newBuilder(t, "english", folder, 3)), 3))
	}
}

func TestShardTakesASetThatAnotherHasJoined(t *testing.T) {
	folder := t.TempDir()
	late := newBuilder(t, "english", folder, 2)
	late.Shard, late.Shards = 1, 2
	run(t, newBuilder(t, "english", folder, 2))
	assert.Equal(t, 2, run(t, late).Pieces())
}

func TestTournamentSetsNeedUnder8GiB(t *testing.T) {
	for variant, pieces := range map[string]int{"english": 7, "international": 6} {
		b := newBuilder(t, variant, t.TempDir(), pieces)
		b.Threads = 16
		assert.Less(t, b.Needs().Memory, uint64(8<<30), variant)
	}
}

func TestRefusesWhatCannotFit(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "sets")
	_, err := newBuilder(t, "international", folder, MaxPieces).Run(t.Context())
	require.ErrorContains(t, err, "of memory is needed")
	require.ErrorIs(t, err, ErrTooLarge)
	assert.NoDirExists(t, folder)
	_, err = Build(t.Context(), testkit.Rules(t, "english"), MaxPieces+1)
	assert.ErrorContains(t, err, "from 2 to 8")
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		_, err := Build(b.Context(), testkit.Rules(b, "english"), builtInPieces)
		require.NoError(b, err)
	}
}
