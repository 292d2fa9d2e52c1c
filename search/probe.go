package search

import (
	"crownhead/internal/board"
	"crownhead/movegen"
)

// Prober knows the results of endings. Many threads call it at once.
type Prober interface {
	// Probe returns the result for the side to move, with no regard to move
	// limits: above 0 a win, 0 a draw, below 0 a loss. It may not know.
	Probe(p movegen.Position) (value int, ok bool)
}

func (w *worker) inEndgames(p movegen.Position) bool {
	return board.Position(p).Occupied().Count() <= w.endgamePieces
}

// probeLeaf scores p by its known result. The evaluation and the ply rank the
// wins among themselves, so that the winner makes progress.
func (w *worker) probeLeaf(p movegen.Position, ply int) (Score, bool) {
	const evalShare = 4
	value, ok := w.endgames.Probe(p)
	switch {
	case !ok || value == 0:
		return 0, ok
	case value > 0:
		return knownWin - Score(ply) + w.evaluate(p)/evalShare, true
	}
	return -knownWin + Score(ply) + w.evaluate(p)/evalShare, true
}

// probeInterior is probeLeaf where depth is left. A win ends the search only if
// it beats the window anyway; among wins the search goes on to find the fastest.
func (w *worker) probeInterior(p movegen.Position, alpha, beta Score, ply int) (Score, bool) {
	if w.mustCapture && p.IsCapture(w.frames[ply].moves[0]) {
		return 0, false
	}
	score, ok := w.probeLeaf(p, ply)
	return score, ok && (score == 0 || score > 0 && beta < leastKnownWin || score < 0 && alpha > -leastKnownWin)
}
