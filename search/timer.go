package search

import (
	"math"
	"sync/atomic"
	"time"

	"crownhead/game"
	"crownhead/internal/core/board"
)

// Clock is the state of the mover's clock.
type Clock struct {
	Left      time.Duration // what this move may use at the very most
	Increment time.Duration // added after each move
	MovesToGo int           // until the clock is filled again; 0 for never
}

const (
	// The clock is planned over this many moves, fewer as the board empties.
	openingMoves, endingMoves           = 28, 12
	largeOpeningMoves, largeEndingMoves = 56, 20 // on 10x10, where games are decided later
	// This many overheads stay on the clock, against a stall of the machine.
	reserveOverheads = 12
	// However large the overhead, this part of the clock is planned with.
	leastClockShare = 20
	// A fixed move time gives up at most this part of itself to the overhead.
	moveTimeOverheadShare = 20

	// An iteration takes about as long as all before it, so none starts after this share of the target.
	startShare = 0.75
	// No move takes more than this multiple of its target, or this share of the clock.
	mostTargets                   = 4
	mostClockShare, lastMoveShare = 0.4, 0.8

	// The only move gets just enough search for a score and a move to ponder on.
	forcedMoveDepth = 6

	never = time.Duration(math.MaxInt64 / 2)
)

// A timer turns limits into the moments at which a search ends.
type timer struct {
	began     time.Time
	target    time.Duration // what a move of usual difficulty gets, pondering included
	most      time.Duration // counted from the ponder hit
	ponderHit <-chan struct{}
	hitAt     atomic.Int64 // the time since began, plus 1; 0 until a thread has seen the hit
}

func (t *timer) start(limits Limits, g *game.Game) {
	t.began, t.target, t.most, t.ponderHit = time.Now(), never, never, limits.PonderHit
	if limits.Clock != nil {
		t.target, t.most = limits.Clock.plan(movesAhead(g), limits.Overhead)
	}
	if limits.MoveTime > 0 {
		t.most = min(t.most, limits.MoveTime-min(limits.Overhead, limits.MoveTime/moveTimeOverheadShare))
	}
}

// movesAhead returns the number of moves that the clock is planned over.
func movesAhead(g *game.Game) int {
	size, most, least := g.Rules().Spec().Size, openingMoves, endingMoves
	if size == board.MaxSize {
		most, least = largeOpeningMoves, largeEndingMoves
	}
	pieces, atStart := board.Position(g.Position()).Occupied().Count(), g.Rules().Squares()-size
	return least + (most-least)*min(pieces, atStart)/atStart
}

// plan returns the usual and the longest time for a move, when about the given number remain.
func (c Clock) plan(moves int, overhead time.Duration) (target, most time.Duration) {
	left, share := max(0, c.Left.Seconds()), mostClockShare
	if c.MovesToGo > 0 {
		moves = min(moves, c.MovesToGo)
	}
	if moves == 1 {
		share = lastMoveShare
	}
	total := left + float64(moves-1)*c.Increment.Seconds() - float64(moves+reserveOverheads)*overhead.Seconds()
	usual := max(total, left/leastClockShare) / float64(moves)
	longest := min(mostTargets*usual, share*max(0, left-overhead.Seconds()), never.Seconds()/2)
	return time.Duration(min(usual, longest) * float64(time.Second)), time.Duration(longest * float64(time.Second))
}

func (t *timer) elapsed() time.Duration { return time.Since(t.began) }

// running reports whether the time limits apply yet, and from when.
func (t *timer) running() (since time.Duration, ok bool) {
	if t.most == never || t.ponderHit == nil {
		return 0, t.most != never
	}
	select {
	case <-t.ponderHit:
		t.hitAt.CompareAndSwap(0, int64(t.elapsed())+1)
		return time.Duration(t.hitAt.Load() - 1), true
	default:
		return 0, false
	}
}

// expired reports whether the search must stop now. It must also if it pondered for all that the move could get.
func (t *timer) expired() bool {
	since, ok := t.running()
	return ok && (t.elapsed()-since >= t.most || since >= t.target)
}

// spent reports whether no more iterations should start. A settled search has nothing left to decide.
func (t *timer) spent(p pace, settled bool) bool {
	_, ok := t.running()
	return ok && (settled || t.target != never && float64(t.elapsed()) >= startShare*float64(p)*float64(t.target))
}

// pace is the multiple of its target that a move deserves, judged by the iterations so far.
type pace float64

const (
	slowestPace, fastestPace = 2, 0.6
	paceOnDoubt, paceOnCalm  = 1.5, 0.9
	worryingDrop             = 12 // centipieces lost in one iteration
)

func newPace() pace { return 1 }

func (p *pace) update(bestChanged bool, drop Score) {
	if bestChanged || drop >= worryingDrop {
		*p = min(max(*p, 1)*paceOnDoubt, slowestPace)
	} else {
		*p = max(*p*paceOnCalm, fastestPace)
	}
}
