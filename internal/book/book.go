// Package book stores and grows opening books. Package openings plays from them.
package book

import (
	"slices"

	"crownhead/movegen"
)

// Book holds scored positions. It never changes.
type Book struct {
	rules   *movegen.Rules
	records []byte // sorted; see file.go
}

// Entry is what a book knows of a position.
type Entry struct {
	Score int // for the side to move
	Ahead int // the plies of the best line from here; 0 if the moves from here are not in the book
	Ply   int // the fewest from the start of the game
}

// New returns an empty book.
func New(rules *movegen.Rules) *Book { return &Book{rules: rules} }

// Rules returns the rules that b was made for.
func (b *Book) Rules() *movegen.Rules { return b.rules }

// OpeningRules leaves out the draw rule, which no opening comes near.
func OpeningRules(rules *movegen.Rules) movegen.Spec {
	spec := rules.Spec()
	spec.Draws = movegen.DrawsAuto
	return spec
}

// Suits reports whether b is good for games under the given rules.
func (b *Book) Suits(rules *movegen.Rules) bool { return OpeningRules(b.rules) == OpeningRules(rules) }

// Len returns the number of positions for which b has moves.
func (b *Book) Len() (positions int) {
	for record := range slices.Chunk(b.records, recordSize) {
		if readEntry(record).Ahead > 0 {
			positions++
		}
	}
	return positions
}
