package player

import (
	"fmt"

	"crownhead/game"
	"crownhead/movegen"
	"crownhead/openings"
	"crownhead/search"
)

// A bookKey is all that the choice of a book depends on.
type bookKey struct {
	spec movegen.Spec
	own  *openings.Book
}

// loadBook picks the book for the rules: the user's own if it is for them, else the built-in one.
func (p *Player) loadBook(rules *movegen.Rules) (err error) {
	if !p.options.UseBook || p.options.Level != Max {
		p.book = nil
		return nil
	}
	own := p.options.Book
	key := bookKey{rules.Spec(), own}
	if p.book != nil && key == p.bookKey {
		return nil
	}
	p.bookKey = key
	if own != nil && own.Suits(rules) {
		p.book = own
		return nil
	}
	if own != nil {
		p.warn(&OptionError{"Book", fmt.Errorf("the book is for %s, so it is not used for %s", own.Rules(), rules)})
	}
	p.book, err = openings.BuiltIn(rules)
	return err
}

// allowsBook reports whether limits leave a free choice under a time limit, which is all that a book serves.
func allowsBook(limits search.Limits) bool {
	timed := limits.Clock != nil || limits.MoveTime > 0
	return timed && limits.Depth <= 0 && limits.Nodes == 0 && len(limits.Moves) == 0
}

// thinkByBook is [Player.Think] from the book.
func (p *Player) thinkByBook(g *game.Game, limits search.Limits) search.Result {
	if p.book == nil || !allowsBook(limits) {
		return search.Result{}
	}
	variety := openings.Variety{Plies: p.options.BookPlies, Margin: p.options.BookMargin, Seed: p.seed()}
	m, ok := p.book.Choose(g.Position(), variety)
	if !ok {
		return search.Result{}
	}
	return resultOf(m.Move, m.Score, 0)
}
