package search

import (
	"crownhead/internal/core/board"
	"crownhead/movegen"
)

// quiesce scores p beyond the nominal depth, by playing out the captures. At the
// horizon itself, a side that is about to lose a piece gets a full ply to answer.
func (w *worker) quiesce(p movegen.Position, alpha, beta Score, ply int, atHorizon bool) Score {
	f := &w.frames[ply]
	f.pv = f.pv[:0]
	if w.canDraw(p) && w.drawn(p, ply) {
		return 0
	}
	if ply >= maxPly {
		return w.evaluate(p)
	}
	best, canCapture := -infinity, f.canCapture
	if !canCapture && !w.rules.CanMove(p) {
		return w.withoutMoves(ply)
	}
	if !canCapture || !w.mustCapture {
		w.selDepth = max(w.selDepth, ply)
		if w.inEndgames(p) {
			if score, ok := w.probeLeaf(p, ply); ok {
				return score
			}
		}
		if atHorizon && !canCapture && ply < w.threatPlies && w.threatened(p) {
			return w.search(p, alpha, beta, 1, ply, false)
		}
		best = w.evaluate(p)
		if best >= beta || !canCapture {
			return best
		}
	}
	if w.nodes >= w.nextPoll {
		w.poll()
	}
	isPV := beta-alpha > 1
	f.moves = w.rules.AppendCaptures(f.moves[:0], p)
	if !w.mustCapture {
		sortByVictims(p, f.moves)
	}
	for _, m := range f.moves {
		score := -w.quiesce(w.play(p, m, ply), -beta, -max(alpha, best), ply+1, false)
		if score > best {
			best = score
			if isPV {
				w.extendPV(m, ply)
			}
		}
		if best >= beta || w.stopped {
			break
		}
	}
	return best
}

// threatened reports whether the opponent could capture if it were to move.
func (w *worker) threatened(p movegen.Position) bool {
	return w.rules.CanCapture(movegen.Position(board.Position(p).Passed()))
}
