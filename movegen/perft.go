package movegen

import "crownhead/internal/core/board"

// Perft counts the sequences of exactly depth legal moves from p. Draw rules play no part.
func (r *Rules) Perft(p Position, depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	const stackRoom = 1024
	return r.perft(make([]Move, 0, stackRoom), p, depth)
}

// perft lists its moves in the spare capacity of stack.
func (r *Rules) perft(stack []Move, p Position, depth int) (leaves uint64) {
	moves := r.AppendMoves(stack, p)
	if depth == 1 {
		return uint64(len(moves))
	}
	stack = moves[len(moves):]
	if depth == 2 {
		return uint64(r.countReplies(stack, p, moves))
	}
	for _, m := range moves {
		leaves += r.perft(stack, p.Play(m), depth-1)
	}
	return leaves
}

// countReplies counts the legal moves after each of moves.
func (r *Rules) countReplies(stack []Move, p Position, moves []Move) (count int) {
	for _, m := range moves {
		child := board.Position(p.Play(m))
		// Most positions have only steps of men, which need no call.
		if child.Kings() == 0 && !r.frisian && r.nearJumpers(child, board.Jumps(child.Opp(), r.empty(child))) == 0 {
			left, right := r.manSteps(child)
			count += left.Count() + right.Count()
		} else {
			count += r.countMoves(stack, child)
		}
	}
	return count
}

// countMoves counts the legal moves, listing them only where it must.
func (r *Rules) countMoves(stack []Move, p board.Position) (count int) {
	if r.hasOwnJumps(p) {
		return len(r.AppendMoves(stack, Position(p)))
	}
	if men, plain := r.manJumps(p); plain {
		count = men.Count()
	} else {
		count = len(r.appendWalked(stack, p, men.Union()))
	}
	if count > 0 && r.spec.Capture != CaptureOptional {
		return count
	}
	for kings := p.Own() & p.Kings(); kings != 0; kings = kings.Rest() {
		count += board.KingSteps(kings.Lowest(), r.empty(p), r.spec.Flying).Count()
	}
	left, right := r.manSteps(p)
	return count + left.Count() + right.Count()
}
