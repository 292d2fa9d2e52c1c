package movegen

import "crownhead/internal/core/board"

// CanCapture reports whether the side to move has a capture.
func (r *Rules) CanCapture(p Position) bool {
	b := board.Position(p)
	if r.hasOwnJumps(b) {
		return r.canJumpOwnWay(b)
	}
	near := r.nearJumpers(b, board.Jumps(b.Opp(), r.empty(b))) != 0
	if r.spec.Flying && b.Own()&b.Kings() != 0 {
		return near || r.canCaptureFromAfar(b)
	}
	return near
}

// nearJumpers returns the mover's pieces that can make one of the jumps from where they stand.
func (r *Rules) nearJumpers(p board.Position, jumps board.Diagonals) board.Set {
	turn, kings := p.Turn(), p.Kings()
	return p.Own() & ((jumps.NW|jumps.NE)&(r.menUp[turn]|kings) | (jumps.SW|jumps.SE)&(r.menDown[turn]|kings))
}

// hasOwnJumps reports whether the jumps of p differ from those of a mix. In
// Italian and in breakthrough they do so only once there is a king.
func (r *Rules) hasOwnJumps(p board.Position) bool {
	return r.ownJumps && (r.frisian || p.Kings() != 0)
}

func (r *Rules) canJumpOwnWay(p board.Position) bool {
	switch {
	case r.frisian:
		return r.canCaptureFrisian(p)
	case r.brokenThrough(p):
		return false
	}
	return r.italianJumpers(p) != 0
}

func (r *Rules) canCaptureFromAfar(p board.Position) bool {
	empty := r.empty(p)
	jumps := board.Jumps(p.Opp(), empty)
	for kings := p.Own() & p.Kings(); kings != 0; kings = kings.Rest() {
		slides := board.Slides(kings, empty)
		if slides.NW&jumps.NW|slides.NE&jumps.NE|slides.SW&jumps.SW|slides.SE&jumps.SE != 0 {
			return true
		}
	}
	return false
}

// AppendCaptures appends the legal captures of p to list.
func (r *Rules) AppendCaptures(list []Move, p Position) []Move {
	b := board.Position(p)
	men, plain := r.manJumps(b)
	if !plain || r.hasOwnJumps(b) {
		return r.appendWalked(list, b, men.Union())
	}
	const one = board.Set(1)
	list = appendPatterns(list, men.NW.NW().NW()|men.SE, one|one.SE()|one.SE().SE())
	return appendPatterns(list, men.NE.NE().NE()|men.SW, one|one.SW()|one.SW().SW())
}

// appendWalked appends the captures of the given men and of every king, by following their routes.
func (r *Rules) appendWalked(list []Move, p board.Position, men board.Set) []Move {
	walk := captureWalk{rules: r, moves: list, first: len(list)}
	walk.all(p, men)
	return walk.moves
}

// manJumps returns the men that can jump in each direction, and whether the
// position is plain: every capture is one jump by a man that stays a man. Most
// are, and then there is no need to walk the routes.
func (r *Rules) manJumps(p board.Position) (men board.Diagonals, plain bool) {
	jumps := board.Jumps(p.Opp(), r.empty(p))
	up, down := r.menUp[p.Turn()], r.menDown[p.Turn()]
	open := board.Diagonals{NW: jumps.NW & up, NE: jumps.NE & up, SW: jumps.SW & down, SE: jumps.SE & down}
	own, kings := p.Own()&^p.Kings(), p.Own()&p.Kings()
	men = board.Diagonals{NW: open.NW & own, NE: open.NE & own, SW: open.SW & own, SE: open.SE & own}
	landings := men.NW.NW().NW() | men.NE.NE().NE() | men.SW.SW().SW() | men.SE.SE().SE()
	if landings&(open.Union()|r.crownRow[p.Turn()])|kings&jumps.Union() != 0 {
		return men, false
	}
	if r.own.captures == spanishCaptures && p.Opp()&p.Kings() != 0 {
		return men, false // one jump may outrank another
	}
	return men, kings == 0 || !r.spec.Flying || !r.canCaptureFromAfar(p)
}
