package openings

import (
	"math/rand/v2"
	"slices"

	"crownhead/internal/core/board"
	"crownhead/movegen"
)

// Variety says how freely [Book.Choose] picks among good moves.
type Variety struct {
	Plies  int    // from the start of the game; after them only the best move is played
	Margin int    // the centipieces that a move may be worse than the best
	Seed   uint64 // the same seed makes the same choices
}

const (
	// trustedPlies is the shortest line that is followed for its own sake. Nearer
	// to its rim, a book knows less than a search on the clock would find.
	trustedPlies = 4
	// Variety never leads out of the book in the first surePlies of a game.
	surePlies = 6
)

// Choose returns the move to play in p, unless the book has none that it trusts.
func (b *Book) Choose(p movegen.Position, v Variety) (BookMove, bool) {
	moves := b.Moves(p)
	if len(moves) == 0 {
		return BookMove{}, false
	}
	best := moves[0]
	here, _ := b.find(p)
	if here.ply >= v.Plies {
		return best, best.Plies >= trustedPlies
	}
	shortest := min(best.Plies, max(trustedPlies, surePlies-here.ply))
	// The margin is drawn too, so the more a move gives up, the rarer it is.
	random := rand.New(rand.NewPCG(v.Seed, board.Position(p).Hash()))
	margin := int(random.UintN(uint(max(0, v.Margin)) + 1))
	moves = slices.DeleteFunc(moves, func(m BookMove) bool { return best.Score-m.Score > margin || m.Plies < shortest })
	return moves[random.IntN(len(moves))], true
}
