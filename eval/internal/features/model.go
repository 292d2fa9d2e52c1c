package features

import (
	"runtime"
	"unsafe"

	"crownhead/internal/core/board"
)

// wide is a Pair with room for large sums: material can exceed 16 bits.
type wide int64

func widen(p Pair) wide { return wide(p.Full())<<32 + wide(p.Empty()) }

// Model is a set of weights arranged for speed. Each window has one table into
// which its panes, and the placement of the men on its squares, are folded.
type Model struct {
	layout  Layout
	small   [patternsStart]wide
	windows [][windowStates]Pair // by column; a part of all
	all     []Pair
	// Weights that are older than the spans do not pay for them.
	hasSpans, hasBreakthroughs bool

	upperPanes []panes // what is folded into each upper window
	weights    *Weights
}

// NewModel prepares weights for scoring. It rearranges them, so they serve only the model afterwards.
func NewModel(w *Weights) *Model {
	l := w.Layout
	m := &Model{layout: *l, all: w.memory.Items, weights: w}
	m.windows = unsafe.Slice((*[windowStates]Pair)(m.all[l.windowsStart:]), l.columns)
	for index := range m.small {
		m.small[index] = widen(w.At(index))
	}
	m.hasSpans, m.hasBreakthroughs = w.Has(l.spansTerm()), w.Has(l.breakthroughsTerm())
	if m.hasSpans {
		w.foldSpans()
	}
	m.foldWindows()
	runtime.KeepAlive(m)
	return m
}

// Weights returns the weights that m was made from. Those of the patterns must be read through [Model.At].
func (m *Model) Weights() *Weights { return m.weights }

// At returns a weight that [Layout.Extract] names. A span's weights include those of its parts, which read as zero.
func (m *Model) At(index int) Pair {
	pair := m.weights.At(index)
	if l := &m.layout; index >= l.windowsStart && index < l.kingWindowsStart {
		column, state := (index-l.windowsStart)/windowStates, (index-l.windowsStart)%windowStates
		for pane := range panesPerWindow {
			pair -= m.upperPanes[column][pane][state%paneStates]
			state /= rowStates
		}
	}
	return pair
}

// Free gives back the memory of m and its weights now. Neither may be used afterwards.
func (m *Model) Free() {
	m.windows, m.all = nil, nil
	m.weights.Free()
}

// Score returns the value of p for the side to move, in centipieces.
func (m *Model) Score(p board.Position) int {
	l := &m.layout
	if l.longChase {
		if score, applies := l.Chase(p); applies {
			return score
		}
	}
	var sum wide
	if l.speciality != noSpeciality {
		sum = m.specialityTerms(p)
	}
	// The men as the mover sees them, and as the opponent does.
	own, opp := p.Own()&^p.Kings(), p.Opp()&^p.Kings()
	turnedOwn, turnedOpp := own.HalfTurn(l.size), opp.HalfTurn(l.size)
	if p.Turn() == board.Black {
		own, opp, turnedOwn, turnedOpp = turnedOwn, turnedOpp, own, opp
	}
	if p.Kings() == 0 {
		p = board.NewPosition(board.White, own, opp, 0)
	} else {
		p = l.facing(p)
	}

	// The windows come first, so that the rest is computed while they are fetched from memory.
	var patterns Pair
	for column := range m.windows {
		upper, lower := l.windows(own>>(column&63), opp>>(column&63))
		patterns += m.windows[column][upper] + m.windows[column][lowerSlot(lower)]
	}
	if l.closeQuarters() {
		patterns += m.crosswise(own, opp) - m.crosswise(turnedOpp, turnedOwn)
	}
	if m.hasSpans && l.size == board.MaxSize {
		patterns += m.largeSpans(own, opp) - m.largeSpans(turnedOpp, turnedOwn)
	}
	s := takeStock(p)
	if m.hasBreakthroughs {
		patterns += m.all[l.breakthroughIndex(l.runnerWay(own, opp), l.runnerWay(turnedOpp, turnedOwn), s)]
	}
	sum += m.small[turn] + m.small[l.tradingIndex(s)] + m.small[l.mobilityIndex(own, opp, l.squares&^p.Occupied())] +
		m.small[man]*wide(s.ownMen-s.oppMen) +
		m.small[support]*wide(supported(own, opp)) +
		m.small[balance]*wide(l.lopsided(own, opp)) +
		m.small[runaway]*wide(l.runaways(own, opp)) +
		m.small[opposition]*wide(l.hasOpposition(p, s))
	if p.Kings() != 0 {
		sum += m.kingTerms(p, s)
	}
	sum += widen(patterns + m.all[l.raceIndex(own, opp, s)])

	phase := l.phase(s)
	score := int((sum+1<<31)>>32)*phase + int(int32(sum))*(FullPhase-phase)
	chance, home, scale := m.all[l.chanceIndex(s, score > 0)], l.home(own, opp, s), fullScale
	if p.Kings() != 0 {
		scale = l.drawish(s, score > 0)
	}
	runtime.KeepAlive(m)
	scale *= ChanceGrain*FullPhase + chance.Full()*home + chance.Empty()*(FullPhase-home)
	return score * scale / (FullPhase * Grain * fullScale * ChanceGrain * FullPhase)
}

func (m *Model) specialityTerms(p board.Position) (sum wide) {
	m.layout.measureSpeciality(p, func(index, value int) { sum += widen(m.all[index]) * wide(value) })
	return sum
}

func (m *Model) crosswise(own, opp board.Set) Pair {
	left, right, formation := m.layout.crosswise(own, opp)
	sum := m.all[left] + m.all[right] + m.all[formation]
	if m.hasSpans {
		tables := (*[smallBoardSpans * spanSize]Pair)(m.all[m.layout.spansStart:])
		front, middle, home := smallSpans(own, opp)
		sum += tables[front] + tables[spanSize+middle] + tables[2*spanSize+home]
	}
	return sum
}

func (m *Model) largeSpans(own, opp board.Set) Pair {
	tables := (*[largeBoardSpans * spanSize]Pair)(m.all[m.layout.spansStart:])
	home, front, middle := largeSpans(own, opp)
	return tables[home.lane(0)] + tables[spanSize+home.lane(1)] + tables[2*spanSize+home.lane(2)] +
		tables[3*spanSize+front.lane(0)] + tables[4*spanSize+front.lane(1)] + tables[5*spanSize+front.lane(2)] +
		tables[6*spanSize+middle.lane(0)] + tables[7*spanSize+middle.lane(1)]
}

func (m *Model) kingTerms(p board.Position, s stock) wide {
	l := &m.layout
	var patterns Pair
	if l.closeQuarters() {
		for window := range kingWindows {
			if holdsKing(p, window) {
				patterns += m.all[l.kingWindowIndex(p, window)]
			}
		}
	}
	safe, unsafe := l.kingMoves(p)
	sum := m.small[king]*wide(s.ownKings-s.oppKings) + m.small[firstKing]*wide(s.firstKings()) +
		m.small[safeKingMove]*wide(safe) + m.small[unsafeKingMove]*wide(unsafe)
	var placed [64]uint8
	count := 0
	for pieces := p.Occupied(); pieces != 0; pieces = pieces.Rest() {
		placed[count&63] = placing(p, pieces)
		count++
	}
	for kings := p.Kings(); kings != 0; kings = kings.Rest() {
		row, pairs := (*[placings]Pair)(m.all[l.kingPairsRow(p, kings):]), Pair(0)
		for _, other := range placed[:count] {
			pairs += row[other]
		}
		sum += m.small[kingSquareIndex(p, kings)] + widen(pairs)
	}
	return sum + widen(patterns)
}
