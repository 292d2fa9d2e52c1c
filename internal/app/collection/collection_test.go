package collection

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"crownhead/game/pdn"
	"crownhead/internal/app/games"
	"crownhead/internal/testkit"
)

var damages = flag.Int("damages", 60, "how many damaged copies of a collection to try")

func newPath(t testing.TB) string { return filepath.Join(t.TempDir(), "club.sqlite") }

func importText(ctx context.Context, path, text string) (Counts, error) {
	return Import(ctx, path, pdn.Read(strings.NewReader(text), pdn.Options{}), func(*pdn.Record, error) {})
}

func add(t testing.TB, path, text string) Counts {
	t.Helper()
	counts, err := importText(t.Context(), path, text)
	require.NoError(t, err)
	return counts
}

// export returns the chosen games as PDN.
func export(ctx context.Context, path string, s games.Selection) (string, error) {
	c, err := Open(path)
	if err != nil {
		return "", err
	}
	defer c.Close()
	var text []byte
	for g, err := range c.Games(ctx, Query{Filter: games.NewFilter(s)}) {
		if err != nil {
			return "", err
		}
		record, err := c.Record(g)
		if err != nil {
			return "", err
		}
		text = record.Append(text)
	}
	return string(text), nil
}

func exportAll(t *testing.T, path string) string {
	t.Helper()
	text, err := export(t.Context(), path, games.Selection{})
	require.NoError(t, err)
	return text
}

// firstMoves returns how often each first move was played, by the index alone.
func firstMoves(ctx context.Context, path string) (counts []int, err error) {
	c, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	tree := games.Tree{Plies: 1}
	if err := c.Visit(ctx, Query{Filter: games.NewFilter(games.Selection{Position: new(games.Target)})}, 1, tree.Add); err != nil {
		return nil, err
	}
	roots, err := tree.Roots(1)
	for _, root := range roots {
		for _, b := range root.Branches {
			counts = append(counts, b.Games)
		}
	}
	return counts, err
}

// numbered returns short games that differ in their event. Every third opens 33-28, and the others 32-28.
func numbered(first, last int) string {
	var text strings.Builder
	for n := first; n <= last; n++ {
		fmt.Fprintf(&text, "[Event \"%d\"][White \"Ann%d\"][GameType \"20\"] %s 17-21 *\n", n, n%5, []string{"33-28", "32-28", "32-28"}[n%3])
	}
	return text.String()
}

func TestRealFilesComeBackWhole(t *testing.T) {
	testkit.SkipIfShort(t)
	paths, err := filepath.Glob(filepath.Join(testkit.Shared(t, "pdn"), "*.pdn"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	db, want, seen := newPath(t), []byte{}, map[string]bool{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		_, err = Import(t.Context(), db, pdn.Read(bytes.NewReader(text), pdn.Options{}), func(r *pdn.Record, err error) {
			if err != nil {
				return
			}
			if key := fmt.Sprint(r.Tags, r.Start, string(games.FromRecord(r).Moves)); !seen[key] { // one game comes again, without its comment
				seen[key], want = true, r.Append(want)
			}
		})
		require.NoError(t, err)
	}
	assert.Equal(t, string(want), exportAll(t, db))
}

func TestEachGameIsKeptOnce(t *testing.T) {
	const moves = ` 1. 32-28 19-23 2. 28x19 14x23 2-0 `
	path := newPath(t)
	for _, c := range []struct {
		text  string
		isNew bool
	}{
		{`[White "Ton Sijbrands"][Date "1972.05.03"][Round "1"]` + moves, true},
		{`[Round "1"][Date "3-5-1972"][White "SIJBRANDS, Ton"][Site "?"] 32-28 19-23 28:19 14:23 1-0`, false},
		{`[White "Ton Sijbrands"][Date "1972.05.03"][Site "Hengelo"] {Before.} 32-28! {Good.} 19-23 (18-23) 28x19 14x23 2-0`, false},
		{`[White "Ton Sijbrands"][Date "1972.05.03"] 32-28 {Usual.} 19-23 (18-23) (17-22) 28x19 14x23 2-0`, false},
		{`[White "Ton Sijbrands"][Date "1972.05.03"][Round "2"]` + moves, true},
		{`[White "Ton Sijbrands"][Date "1972.05.04"][Round "1"]` + moves, true},
		{`[Black "Ton Sijbrands"][Date "1972.05.03"][Round "1"]` + moves, true},
		{`[White "Ton Sijbrands"][Date "1972.05.03"][Round "1"] 32-28 19-23 28x19 13x24 2-0`, true},
		{`[White "Ton Sijbrands"][Date "1972.05.03"][Round "1"] 32-28 19-23 28x19 14x23 1-1`, true},
		{`[White "Ton Sijbrands"][Date "1972.05.03"][Round "1"][Variant "killer"]` + moves, true},
	} {
		assert.Equal(t, c.isNew, add(t, path, c.text).Added == 1, c.text)
		before := exportAll(t, path)
		assert.Equal(t, Counts{There: 1}, add(t, path, c.text), c.text)
		assert.Equal(t, before, exportAll(t, path))
	}
	all := exportAll(t, path)
	assert.Equal(t, Counts{There: 7}, add(t, path, all))
	assert.Contains(t, all, `[Site "Hengelo"]`)
	assert.Contains(t, all, "{Before.} 1. 32-28! {Good.} {Usual.} 1... 19-23 (1... 18-23) (1... 17-22)")
}

func TestImportsAtOnceFillSeveralBlocks(t *testing.T) {
	const total = blockGames + 1000
	path := newPath(t)
	var group errgroup.Group
	var counts [2]Counts
	for i, text := range []string{numbered(1, 5000), numbered(4001, total)} {
		group.Go(func() (err error) {
			counts[i], err = importText(t.Context(), path, text)
			return err
		})
	}
	require.NoError(t, group.Wait())
	assert.Equal(t, total, counts[0].Added+counts[1].Added)
	assert.Equal(t, 1000, counts[0].There+counts[1].There)

	played, err := firstMoves(t.Context(), path)
	require.NoError(t, err)
	assert.Equal(t, []int{total * 2 / 3, total / 3}, played)
	text, err := export(t.Context(), path, games.Selection{Player: "ann0", Position: new(games.Target("33-28 17-21"))})
	require.NoError(t, err)
	assert.Equal(t, total/15, strings.Count(text, "[Event"))
}

func TestAReaderDoesNotHoldUpAnImport(t *testing.T) {
	path := newPath(t)
	add(t, path, numbered(1, 2))
	c, err := Open(path)
	require.NoError(t, err)
	defer c.Close()
	read := 0
	for _, err := range c.Games(t.Context(), Query{Filter: games.NewFilter(games.Selection{})}) {
		require.NoError(t, err)
		read++
		assert.Equal(t, Counts{Added: 1}, add(t, path, numbered(10+read, 10+read)))
	}
	assert.Equal(t, 2, read)
}

func TestOtherFilesAreRefusedAndLeftAlone(t *testing.T) {
	sound := newPath(t)
	add(t, sound, numbered(1, 3))
	data, err := os.ReadFile(sound)
	require.NoError(t, err)
	changed := func(offset int) []byte {
		other := bytes.Clone(data)
		other[offset]++
		return other
	}
	for complaint, contents := range map[string][]byte{
		"it needs a newer Crownhead":  changed(formatOffset + 3),
		"another program's database":  changed(applicationOffset),
		"it is no collection":         []byte(numbered(1, 3)),
		"damaged (it is cut short)":   data[:50],
		"the collection is damaged (": data[:len(data)/2],
	} {
		path := newPath(t)
		require.NoError(t, os.WriteFile(path, contents, 0o600))
		_, err := importText(t.Context(), path, numbered(4, 4))
		require.ErrorContains(t, err, complaint)
		after, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, contents, after)
	}
}

// answers returns what some questions get that between them read every table.
func answers(ctx context.Context, path string) (string, error) {
	all, err := export(ctx, path, games.Selection{})
	if err != nil {
		return "", err
	}
	some, err := export(ctx, path, games.Selection{Player: "ann1", Position: new(games.Target("32-28"))})
	if err != nil {
		return "", err
	}
	played, err := firstMoves(ctx, path)
	return fmt.Sprint(all, some, played), err
}

func TestDamageGivesAnErrorOrTheSameAnswers(t *testing.T) {
	testkit.SkipIfShort(t)
	path := newPath(t)
	add(t, path, numbered(1, 20))
	want, err := answers(t.Context(), path)
	require.NoError(t, err)
	sound, err := os.ReadFile(path)
	require.NoError(t, err)
	random, noticed := rand.New(rand.NewPCG(1, 0)), 0
	for range *damages {
		data, at := bytes.Clone(sound), 0
		for at = random.IntN(len(data)); data[at] == 0; { // most of a small file is unused
			at = random.IntN(len(data))
		}
		data[at] ^= 1 << random.IntN(8)
		require.NoError(t, os.WriteFile(path, data, 0o600))
		got, err := answers(t.Context(), path)
		if err != nil {
			noticed++
		} else {
			assert.Equal(t, want, got, "byte %d of page %d", at%pageSize, at/pageSize+1)
		}
	}
	assert.Greater(t, noticed, *damages/4)
}

func FuzzOpen(f *testing.F) {
	path := newPath(f)
	add(f, path, numbered(1, 20))
	sound, err := os.ReadFile(path)
	require.NoError(f, err)
	f.Add(uint(pageSize-100), []byte("damage"))
	f.Fuzz(func(t *testing.T, at uint, patch []byte) {
		data, path := bytes.Clone(sound), newPath(t)
		copy(data[at%uint(len(data)):], patch)
		require.NoError(t, os.WriteFile(path, data, 0o600))
		if _, err := answers(t.Context(), path); err != nil {
			assert.ErrorContains(t, err, "club.sqlite: ")
		}
	})
}
