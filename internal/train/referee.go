package train

import (
	"crownhead/game"
	"crownhead/internal/board"
	"crownhead/internal/endgame"
	"crownhead/movegen"
)

const (
	wonScore, wonPlies = scoreGrain * 9 / 2, 4
	// Kings may shuffle for this long, but less if the score is level.
	mostIdlePlies              = 24
	levelScore, levelIdlePlies = scoreGrain / 2, 8
	// A game goes on for a little while inside the databases, so that the weights learn those endings too.
	knownPlies = 3
)

// A referee ends the games that have nothing more to teach.
type referee struct {
	endgames *endgame.Database

	score       int // the latest, for White
	streak      int // the latest plies with a won score: positive for White, negative for Black
	idle, known int
}

// note takes in the move chosen in p, and the mover's score.
func (r *referee) note(p movegen.Position, m movegen.Move, score int) {
	if r.idle++; !board.Move(m).Reversible(board.Position(p)) {
		r.idle = 0
	}
	if board.Position(p).Occupied().Count() <= r.endgames.Pieces() {
		r.known++
	}
	if r.score = score; p.Turn() == movegen.Black {
		r.score = -score
	}
	switch {
	case r.score >= wonScore:
		r.streak = max(r.streak, 0) + 1
	case r.score <= -wonScore:
		r.streak = min(r.streak, 0) - 1
	default:
		r.streak = 0
	}
}

func (r *referee) judge(g *game.Game) (whitePoints float32, over bool) {
	outcome, _ := g.Result()
	switch {
	case outcome == game.WhiteWins, outcome == game.Undecided && r.streak >= wonPlies:
		return 1, true
	case outcome == game.BlackWins, outcome == game.Undecided && r.streak <= -wonPlies:
		return 0, true
	}
	level := max(r.score, -r.score) <= levelScore
	return 0.5, outcome == game.Draw || r.idle >= mostIdlePlies || level && (r.idle >= levelIdlePlies || r.known >= knownPlies)
}
