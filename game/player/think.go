package player

import (
	"cmp"
	"context"
	"errors"
	"time"

	"crownhead/game"
	"crownhead/movegen"
	"crownhead/search"
)

// ErrNoMove is the error for a position in which there is no move to choose.
var ErrNoMove = errors.New("there is no legal move")

// Move returns the move that [Player.Think] chooses in g, or [ErrNoMove].
func (p *Player) Move(ctx context.Context, g *game.Game, limits search.Limits) (movegen.Move, error) {
	result, err := p.Think(ctx, g, limits, nil)
	if err != nil {
		return movegen.Move{}, err
	}
	if len(result.Lines) == 0 {
		return movegen.Move{}, ErrNoMove
	}
	return result.Lines[0].PV[0], nil
}

// Think chooses the move to play in g, even if a rule has drawn it: the first of the
// result's first line. There is no line if there is no move. Progress may be nil.
//
// At level Max it searches until a limit is reached or ctx ends, which is no error.
// The other levels take a few milliseconds, whatever the limits allow.
//
// To ponder, think about the game after the reply that the last line expects, with
// [search.Limits.PonderHit] set. Close that if the reply is played, and else end ctx.
func (p *Player) Think(ctx context.Context, g *game.Game, limits search.Limits, progress func(search.Result)) (search.Result, error) {
	if allowsBook(limits) {
		began := time.Now()
		if err := p.loadBook(g.Rules()); err != nil {
			return search.Result{}, err
		}
		limits = charge(limits, time.Since(began))
	}
	limits, err := p.begin(g.Rules(), limits)
	if err != nil {
		return search.Result{}, err
	}
	var result search.Result
	if p.options.Level == Max {
		result = p.thinkByBook(g, limits)
	} else {
		result = p.thinkAtLevel(g, limits)
	}
	if len(result.Lines) == 0 {
		return p.search(ctx, g, limits, progress), nil
	}
	if progress != nil {
		progress(result)
	}
	return result, nil
}

// Analyze is [Player.Think] for a caller who wants the truth about a position
// rather than a move to play: it always searches, and at full strength.
func (p *Player) Analyze(ctx context.Context, g *game.Game, limits search.Limits, progress func(search.Result)) (search.Result, error) {
	limits, err := p.begin(g.Rules(), limits)
	if err != nil {
		return search.Result{}, err
	}
	forced := len(g.Rules().Moves(g.Position())) == 1
	if forced && limits.MoveTime > 0 && limits.PonderHit == nil {
		// A search that knows of a time limit answers a forced move at once.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limits.MoveTime)
		defer cancel()
		limits.MoveTime = 0
	}
	return p.search(ctx, g, limits, progress), nil
}

func (p *Player) search(ctx context.Context, g *game.Game, limits search.Limits, progress func(search.Result)) search.Result {
	defer p.warnOfDamage()
	began := time.Now()
	best := p.judgeMoves(ctx, g, limits)
	if best == nil {
		return p.searcher.Search(ctx, g, limits, progress)
	}
	return p.searchJudged(ctx, g, charge(limits, time.Since(began)), best, progress)
}

// begin prepares a search and completes its limits. The time spent loading comes off them.
func (p *Player) begin(rules *movegen.Rules, limits search.Limits) (search.Limits, error) {
	began := time.Now()
	err := p.load(rules)
	limits.MultiPV = cmp.Or(limits.MultiPV, p.options.MultiPV)
	limits.Overhead = cmp.Or(limits.Overhead, p.options.MoveOverhead)
	return charge(limits, time.Since(began)), err
}

// charge takes time that was spent before the search off its limits.
func charge(limits search.Limits, spent time.Duration) search.Limits {
	if limits.MoveTime > 0 {
		limits.MoveTime = max(limits.MoveTime-spent, time.Nanosecond)
	}
	if limits.Clock != nil {
		clock := *limits.Clock
		clock.Left -= spent
		limits.Clock = &clock
	}
	return limits
}

// resultOf presents a move that the search did not find as if it had.
func resultOf(m movegen.Move, score, depth int) search.Result {
	line := search.Line{Score: search.Score(score), PV: []movegen.Move{m}}
	return search.Result{Lines: []search.Line{line}, Depth: depth, SelDepth: depth}
}
