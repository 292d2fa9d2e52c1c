// Package player plays draughts: at a level from beginner to full strength, with
// the opening book and the endgame databases, under whichever rules its game has.
//
// [Player.Move] is all that a simple program needs. [Player.Think] also gives the
// score and the expected line, and ponders. [Player.Analyze] and [Player.Hint]
// ignore the level.
package player

import (
	"crownhead/internal/sys/mem"
	"crownhead/movegen"
	"crownhead/openings"
	"crownhead/search"
	"crownhead/search/endgame"
	"crownhead/tt"
)

// Player chooses moves. It loads what it needs on first use. One goroutine uses
// it at a time; see [Player.Fork] for more.
type Player struct {
	// Warn, unless nil, is told of a book or a database file that the player goes on without. Forks call it too.
	Warn func(error)

	options  Options
	searcher search.Searcher

	evaluators   *evaluators
	evaluatorKey evaluatorKey // of searcher.Evaluator, unless that is nil

	databases     *databases
	endgames      *endgame.Database
	endgameDamage string // that has been told of
	endgameKey    endgameKey

	book    *openings.Book // nil while none is in use
	bookKey bookKey
}

// New returns a player that holds no memory yet. If it cannot work with one of
// the options, its methods return an [*OptionError].
func New(options Options) *Player {
	return &Player{options: options.completed(), evaluators: newEvaluators(), databases: newDatabases()}
}

// Fork returns a player for another goroutine. It starts with the same options and has a
// transposition table of its own, but shares weights and databases with p and p's other forks.
func (p *Player) Fork() *Player {
	return &Player{Warn: p.Warn, options: p.options, evaluators: p.evaluators, databases: p.databases}
}

// Options returns the current options.
func (p *Player) Options() Options { return p.options }

// Configure replaces all options, and frees at once what the new ones have no use for.
// After an [*OptionError] for a number out of range or a table too large, the player is as it was.
func (p *Player) Configure(options Options) error {
	options = options.completed()
	if err := options.check(); err != nil {
		return err
	}
	if options.HashBytes > p.options.HashBytes {
		if err := mem.Available(uint64(options.HashBytes)); err != nil {
			return &OptionError{"HashBytes", err}
		}
	}
	if options.HashBytes != p.options.HashBytes {
		p.freeTable()
	}
	if identify(options.Weights) != identify(p.options.Weights) {
		p.freeEvaluator()
	}
	p.options = options
	return nil
}

// Close frees the player's memory now. A later search would load it again.
func (p *Player) Close() {
	p.freeTable()
	p.freeEvaluator()
	p.endgames = nil
	p.searcher.Endgames = nil
}

// NewGame makes the player forget what its searches have learnt.
func (p *Player) NewGame() {
	if p.searcher.Table != nil {
		p.searcher.Reset()
	}
}

// HashFull returns how much of the transposition table the latest search has
// filled, in thousandths. A progress callback may call it.
func (p *Player) HashFull() int {
	if p.searcher.Table == nil {
		return 0
	}
	return p.searcher.Table.Permille()
}

// Prepare loads what a search under the rules needs. Searches do that
// themselves; doing it earlier keeps the wait off the clock.
func (p *Player) Prepare(rules *movegen.Rules) error {
	hadTable := p.searcher.Table != nil
	if err := p.load(rules); err != nil {
		return err
	}
	if !hadTable {
		p.searcher.Table.Clear() // for its pages; a search in a hurry gets only those that it uses
	}
	return p.loadBook(rules)
}

func (p *Player) load(rules *movegen.Rules) error {
	if err := p.options.check(); err != nil {
		return err
	}
	if _, err := p.Evaluator(rules); err != nil {
		return err
	}
	p.Endgames(rules)
	p.searcher.Threads = p.options.Threads
	p.searcher.Tuning = p.options.Tuning
	return p.loadTable()
}

func (p *Player) loadTable() error {
	if p.searcher.Table != nil {
		return nil
	}
	table, err := tt.New(p.options.HashBytes)
	if err != nil {
		return &OptionError{"HashBytes", err}
	}
	p.searcher.Table = table
	return nil
}

func (p *Player) freeTable() {
	if p.searcher.Table != nil {
		p.searcher.Table.Close()
		p.searcher = search.Searcher{Evaluator: p.searcher.Evaluator}
	}
}

func (p *Player) warn(err error) {
	if p.Warn != nil && err != nil {
		p.Warn(err)
	}
}
