// Package train fits the evaluation's weights to games that the engine plays against itself.
//
// A [Run] lives in one folder. Its games are played in numbered batches, each a
// file, and after every generation of batches new weights are fitted and saved.
// Since each file appears whole or not at all, a run resumes from whatever is there.
// A [Fitting] fits weights to the games files of any runs.
package train

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"crownhead/eval"
	"crownhead/eval/internal/features"
	"crownhead/internal/sys/files"
	"crownhead/internal/sys/pool"
	"crownhead/movegen"
	"crownhead/search/endgame"
)

// MaxBatch is the most games in a file, which keeps it small enough to be fitted in one piece.
const MaxBatch = 100_000

const (
	// A generation adds this much to the games so far. Its weights are fitted to
	// the newer half of all games, since the older were played and scored worse.
	growthPercent   = 20
	leastFitBatches = 4
	// Fitting reads the games twice while they are few, and for the last weights.
	twoEpochBatches = 50
)

// Run is a training run. Its result does not depend on Threads.
type Run struct {
	Rules   *movegen.Rules
	Dir     string
	Batches int    // to play in all
	Batch   int    // the games in each, at most MaxBatch
	Nodes   uint64 // after which a move's search starts no new iteration
	Seed    uint64
	Threads int
	// Start names the weights file to begin with, and to stay near where the games say little. If empty, material does.
	Start string
	// EndgameDir, unless empty, holds larger databases than those built in.
	EndgameDir string

	Played func(games int)            // unless nil, told of games played or found on disk, from many goroutines
	Fitted func(path string, fit Fit) // unless nil, told of each generation's weights
}

// Train plays and fits until the run is complete, and returns the last weights file, which [eval.Load] reads.
func (r Run) Train(ctx context.Context) ([]byte, error) {
	t, err := r.open(ctx)
	if err != nil {
		return nil, err
	}
	defer t.close()
	t.Played(t.done * r.Batch)
	for t.done < r.Batches {
		next := min(t.done+max(1, t.done*growthPercent/100), r.Batches)
		if err := t.play(ctx, t.done, next, 1); err != nil {
			return nil, err
		}
		if err := t.fit(ctx, next); err != nil {
			return nil, err
		}
	}
	return t.file, nil
}

// PlayShard plays every shards-th of the run's remaining batches with its newest weights, and fits nothing.
// Shards count from 1.
func (r Run) PlayShard(ctx context.Context, shard, shards int) error {
	if shard < 1 || shard > shards {
		return fmt.Errorf("there is no shard %d of %d", shard, shards)
	}
	t, err := r.open(ctx)
	if err != nil {
		return err
	}
	defer t.close()
	skipped := (t.done + shards - shard) / shards // this shard's part of the batches that are done
	t.Played(skipped * r.Batch)
	return t.play(ctx, shard-1+skipped*shards, r.Batches, shards)
}

func (r Run) gamesPath(batch int) string {
	return filepath.Join(r.Dir, fmt.Sprintf("%06d.games", batch+1))
}

func (r Run) weightsPath(batches int) string {
	return filepath.Join(r.Dir, fmt.Sprintf("%06d.weights", batches))
}

// A trainer is a run in progress.
type trainer struct {
	Run
	endgames *endgame.Database
	anchor   *features.Weights // of Start, or nil

	done    int // the batches behind the newest weights
	weights *features.Weights
	file    []byte // of the weights
}

// open takes up a run at its newest weights.
func (r Run) open(ctx context.Context) (*trainer, error) {
	if r.Rules == nil || r.Dir == "" {
		return nil, errors.New("a run needs rules and a folder")
	}
	if min(r.Batches, r.Batch, r.Threads) < 1 || r.Nodes < 1 || r.Batch > MaxBatch {
		return nil, fmt.Errorf("a run needs at least 1 of batches, nodes and threads, and from 1 to %d games in a batch", MaxBatch)
	}
	t := &trainer{Run: r}
	if t.Played == nil {
		t.Played = func(int) {}
	}
	if err := t.resume(ctx); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

func (t *trainer) resume(ctx context.Context) (err error) {
	t.done, err = t.fittedBatches()
	if err != nil {
		return err
	}
	newest := t.Start
	if t.done > 0 {
		newest = t.weightsPath(t.done)
	}
	t.weights, err = startWeights(newest, t.Rules)
	if err != nil {
		return err
	}
	if t.Start != "" {
		t.anchor, err = startWeights(t.Start, t.Rules)
		if err != nil {
			return err
		}
	}
	t.endgames, err = openEndgames(ctx, t.Rules, t.EndgameDir)
	if err != nil {
		return err
	}
	t.file, err = t.weights.Encode()
	return err
}

func (t *trainer) close() {
	if t.weights != nil {
		t.weights.Free()
	}
	if t.anchor != nil {
		t.anchor.Free()
	}
}

// fittedBatches makes the run's folder if need be, and returns the number of batches behind its newest weights.
func (r Run) fittedBatches() (batches int, err error) {
	if err := os.MkdirAll(r.Dir, 0o777); err != nil {
		return 0, fmt.Errorf("cannot make the folder %s: %w", r.Dir, files.Cause(err))
	}
	if err := files.CheckWritable(r.gamesPath(r.Batches)); err != nil {
		return 0, err
	}
	played, err := openGames(r.gamesPath(0))
	if err == nil && played.Rules.Spec() != r.Rules.Spec() {
		return 0, fmt.Errorf("%s holds a run for %s, not for %s", r.Dir, played.Rules, r.Rules)
	}
	entries, err := os.ReadDir(r.Dir)
	for _, entry := range entries {
		name, isWeights := strings.CutSuffix(entry.Name(), ".weights")
		n, err := strconv.Atoi(name)
		if isWeights && err == nil && n <= r.Batches {
			batches = max(batches, n)
		}
	}
	return batches, err
}

// play writes those of the batches from first to end, in steps of stride, that are not on disk.
func (t *trainer) play(ctx context.Context, first, end, stride int) error {
	evaluator, err := eval.Load(t.Rules, t.file)
	if err != nil {
		return err
	}
	defer evaluator.Close()
	batches := (end - first + stride - 1) / stride
	return pool.Run(ctx, t.Threads, batches, func(ctx context.Context, _, job int) error {
		return t.playBatch(ctx, evaluator, first+job*stride)
	})
}

func (t *trainer) playBatch(ctx context.Context, evaluator *eval.Evaluator, batch int) error {
	_, err := os.Stat(t.gamesPath(batch))
	if !errors.Is(err, fs.ErrNotExist) {
		t.Played(t.Batch)
		return err
	}
	pl, err := t.newPlayer(evaluator, batch)
	if err != nil {
		return err
	}
	defer pl.close()
	var payload []byte
	for range t.Batch {
		r, err := pl.playGame(ctx)
		if err != nil {
			return err
		}
		payload = r.appendTo(payload, t.Rules)
		t.Played(1)
	}
	return files.WriteFile(t.gamesPath(batch), gamesFormat.Seal(t.Rules, payload))
}

// fit moves the weights on, now that the given number of batches are played, and saves them.
func (t *trainer) fit(ctx context.Context, batches int) error {
	fitting := Fitting{Epochs: 1, Seed: t.Seed + uint64(batches)}
	if batches <= twoEpochBatches || batches == t.Batches {
		fitting.Epochs = 2
	}
	for batch := max(0, min(batches/2, batches-leastFitBatches)); batch < batches; batch++ {
		fitting.Files = append(fitting.Files, t.gamesPath(batch))
	}
	fit, err := fitting.improve(ctx, t.weights, t.anchor)
	if err != nil {
		return err
	}
	t.weights.Games = uint64(batches * t.Batch)
	if t.anchor != nil {
		t.weights.Games += t.anchor.Games
	}
	t.file, err = t.weights.Encode()
	if err != nil {
		return err
	}
	if err := files.WriteFile(t.weightsPath(batches), t.file); err != nil {
		return err
	}
	t.done = batches
	if t.Fitted != nil {
		t.Fitted(t.weightsPath(batches), fit)
	}
	return nil
}
