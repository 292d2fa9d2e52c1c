package features

import (
	"math/bits"

	"crownhead/internal/core/board"
)

// runwayRows is how near its crowning a man must be to count as a runaway.
const runwayRows = 3

// stock is the number of pieces of each kind.
type stock struct{ ownMen, oppMen, ownKings, oppKings int }

func takeStock(p board.Position) stock {
	s := stock{ownMen: (p.Own() &^ p.Kings()).Count(), oppMen: (p.Opp() &^ p.Kings()).Count()}
	if p.Kings() != 0 {
		s.ownKings, s.oppKings = (p.Own() & p.Kings()).Count(), (p.Opp() & p.Kings()).Count()
	}
	return s
}

func (s stock) firstKings() int { return min(s.ownKings, 1) - min(s.oppKings, 1) }

// tradingIndex selects a weight for this very material, which says whether exchanges help.
func (l *Layout) tradingIndex(s stock) int { return tradingStart + l.stockNumber(s) }

// stockNumber is below stocks.
func (l *Layout) stockNumber(s stock) int {
	// Short kings win by their difference, so four against three must not count as three against three.
	excess := max(s.ownKings, s.oppKings) - mostKings
	if excess > 0 && !l.flying {
		s.ownKings = max(s.ownKings-excess, min(s.ownKings, 1))
		s.oppKings = max(s.oppKings-excess, min(s.oppKings, 1))
	}
	men := min(s.ownMen, mostMen)*(mostMen+1) + min(s.oppMen, mostMen)
	kings := min(s.ownKings, mostKings)*(mostKings+1) + min(s.oppKings, mostKings)
	return kings*(mostMen+1)*(mostMen+1) + men
}

// FullPhase is the phase of a full board. An empty one has phase 0.
const FullPhase = 120 // a multiple of both boards' numbers of pieces

func (l *Layout) phase(s stock) int {
	return min(FullPhase, (s.ownMen+s.oppMen+s.ownKings+s.oppKings)*l.piecePhase)
}

// placed returns one of the measures that depend on the squares of own men alone:
// advancement, backRow or centre.
func (l *Layout) placed(measure int, men board.Set) (total int) {
	switch measure {
	case backRow:
		return (men & l.backRow).Count()
	case centre:
		return (men & l.centre).Count()
	}
	for bit, rows := range l.rowsAdvanced {
		total += (men & rows).Count() << bit
	}
	return total
}

// supported counts the men with a friend on both squares behind them.
func supported(own, opp board.Set) int {
	return (own & own.NW() & own.NE()).Count() - (opp & opp.SW() & opp.SE()).Count()
}

// lopsided measures how unevenly the men are spread over the wings.
func (l *Layout) lopsided(own, opp board.Set) int {
	return abs((own&l.leftWing).Count()-(own&l.rightWing).Count()) -
		abs((opp&l.leftWing).Count()-(opp&l.rightWing).Count())
}

// runaways counts the men near crowning that no enemy man stands in front of.
func (l *Layout) runaways(own, opp board.Set) int {
	if own&l.ownRunway|opp&l.oppRunway == 0 {
		return 0
	}
	var belowOpp, aboveOwn board.Set
	for range runwayRows {
		belowOpp, aboveOwn = (opp|belowOpp).Down()&l.squares, (own|aboveOwn).Up()&l.squares
	}
	return (own & l.ownRunway &^ belowOpp).Count() - (opp & l.oppRunway &^ aboveOwn).Count()
}

// hasOpposition is 1 if the sides are level and the mover would make the last free step, -1 if the opponent would.
func (l *Layout) hasOpposition(p board.Position, s stock) int {
	if s.ownMen+s.ownKings != s.oppMen+s.oppKings {
		return 0
	}
	return (p.Occupied()&l.evenRows).Count()&1*2 - 1
}

// kingMoves counts the squares that kings can go to, apart by whether a neighbour could jump them there.
func (l *Layout) kingMoves(p board.Position) (safe, unsafe int) {
	empty := l.squares &^ p.Occupied()
	forward, backward := l.menTakeKings|p.Kings(), l.backward|p.Kings()
	ownSafe, ownUnsafe := l.reach(p.Own()&p.Kings(), empty, p.Opp()&backward, p.Opp()&forward)
	oppSafe, oppUnsafe := l.reach(p.Opp()&p.Kings(), empty, p.Own()&forward, p.Own()&backward)
	return ownSafe - oppSafe, ownUnsafe - oppUnsafe
}

// reach is kingMoves for one side, whose enemies jump upward and downward.
func (l *Layout) reach(kings, empty, up, down board.Set) (safe, unsafe int) {
	if kings == 0 {
		return 0, 0
	}
	open := empty | kings
	attacked := up.NW()&open.SE() | up.NE()&open.SW() | down.SW()&open.NE() | down.SE()&open.NW()
	squares := (kings.Up() | kings.Down()) & empty
	for ; l.flying && kings != 0; kings = kings.Rest() {
		squares |= board.Slides(kings, empty).Union()
	}
	return (squares &^ attacked).Count(), (squares & attacked).Count()
}

// kingSquareIndex selects the weight for the first of kings standing where it does.
func kingSquareIndex(p board.Position, kings board.Set) int {
	bit := kings.First()
	return kingSquaresStart + int(p.Opp()>>bit&1)*64 + bit
}

// placing numbers the first of pieces by its kind and square. Kings come first.
func placing(p board.Position, pieces board.Set) uint8 {
	bit := pieces.First()
	return uint8(^p.Kings()>>bit&1)<<7 | uint8(p.Opp()>>bit&1)<<6 | uint8(bit)
}

// kingPairsRow returns where the weights begin that pair the first of kings with each placing.
// They see what no window can: which men a king stops or threatens from afar.
func (l *Layout) kingPairsRow(p board.Position, kings board.Set) int {
	return l.kingPairsStart + int(placing(p, kings))*placings
}

// raceIndex selects a weight by the row of each side's foremost man, and by who has a king already.
func (l *Layout) raceIndex(own, opp board.Set, s stock) int {
	// A side without men counts as standing at the far end of the large board from its crowning.
	lastSquare := board.At(board.MaxSize-1, board.MaxSize-2)
	ownFront, _ := board.Coords((own | lastSquare).First())
	oppFront, _ := board.Coords(bits.Len64(uint64(opp) >> 1))
	return l.racesStart + (ownFront*board.MaxSize+oppFront)*4 + min(s.ownKings, 1)*2 + min(s.oppKings, 1)
}

// breakthroughIndex selects a weight by how far each side's foremost unopposed man has to go, by who has a
// king already, and by the lead in pieces: a way through is worth a man or two to the side that gave them for it.
func (l *Layout) breakthroughIndex(ownWay, oppWay int, s stock) int {
	lead := min(max(s.ownMen+s.ownKings-s.oppMen-s.oppKings, -mostLead), mostLead)
	race := (ownWay*board.MaxSize+oppWay)*4 + min(s.ownKings, 1)*2 + min(s.oppKings, 1)
	return l.breakthroughsStart + (mostLead+lead)*races + race
}

func abs(n int) int { return max(n, -n) }
