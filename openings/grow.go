package openings

import (
	"context"
	"errors"
	"math"
	"slices"

	"crownhead/internal/core/board"
	"crownhead/internal/core/scale"
	"crownhead/internal/sys/pool"
	"crownhead/movegen"
)

// Growth says how [Book.Grow] adds positions.
//
// It works by drop-out expansion. A line costs the centipieces by which each of
// its moves is worse than the best there, plus PlyCost for each move that is not
// forced. The position at the end of the cheapest line is added next.
type Growth struct {
	Positions int // the size to reach
	PlyCost   int // a low cost gives a deep and narrow book, a high one a wide and shallow book

	// Lines are legal moves from the start of the game. Their positions are
	// added first, whatever the size, and lines that branch off them start at no cost.
	Lines [][]movegen.Move

	// Scorers each get a goroutine. They return the centipieces for the side
	// to move, which has a move. If those depend on nothing but the position, the
	// book does not depend on the number of scorers.
	Scorers []func(movegen.Position) int

	// Progress, unless nil, is called after each batch with the size so far and a
	// function that returns the book so far. Its error ends the growth.
	Progress func(positions int, book func() *Book) error
}

// UsualPlyCost is the [Growth.PlyCost] of the built-in books.
const UsualPlyCost = 5

const (
	// Positions are added in batches, of at most this share of the book and this size.
	batchShare, largestBatch = 16, 256
)

// Grow returns a book that holds b and more. It is smaller than asked for if no
// line can go on: a book ends where the first king appears. If ctx ends or
// Progress fails, it returns the book so far together with the error.
func (b *Book) Grow(ctx context.Context, g Growth) (*Book, error) {
	if len(g.Scorers) == 0 {
		return b, errors.New("growing a book takes at least one scorer")
	}
	t := &tree{Growth: g, rules: b.rules, nodes: map[movegen.Position]*node{}}
	t.root = t.restore(b, b.rules.Start())
	for batch := t.nextBatch(); len(batch) > 0; batch = t.nextBatch() {
		err := t.expand(ctx, batch)
		if err == nil && g.Progress != nil {
			err = g.Progress(t.size, t.book)
		}
		if err != nil {
			return t.book(), err
		}
	}
	return t.book(), nil
}

// Trim returns b without the ends of its dearest lines, so that it has at most
// so many positions. Their scores stay those that the whole book gave them.
func (b *Book) Trim(positions int) *Book {
	if b.Len() <= positions {
		return b
	}
	t := &tree{Growth: Growth{PlyCost: UsualPlyCost}, rules: b.rules, nodes: map[movegen.Position]*node{}}
	t.root = t.restore(b, b.rules.Start())
	inside := slices.DeleteFunc(t.appraise(nil), func(n *node) bool { return n.children == nil })
	slices.SortStableFunc(inside, byCost)
	for i, n := range inside {
		if i >= positions {
			n.children, n.ahead = nil, 0
		}
	}
	return t.book()
}

// A node is a position of a growing book. Men cannot move back, so no line returns to it.
type node struct {
	entry
	position movegen.Position
	children []*node // none until it is expanded
	cost     int     // of the cheapest line to here
	visited  int     // the last walk that did
}

func byCost(a, b *node) int { return a.cost - b.cost }

// A tree is a growing book.
type tree struct {
	Growth
	rules *movegen.Rules
	root  *node
	nodes map[movegen.Position]*node
	size  int // the nodes that have children
	walks int
}

// restore returns the node of p, with all that b knows from there on.
func (t *tree) restore(b *Book, p movegen.Position) *node {
	if n := t.nodes[p]; n != nil {
		return n
	}
	n := &node{position: p}
	t.nodes[p] = n
	n.entry, _ = b.find(p)
	if n.ahead > 0 && t.canExpand(n) {
		t.size++
		for _, m := range t.rules.Moves(p) {
			n.children = append(n.children, t.restore(b, p.Play(m)))
		}
	}
	return n
}

func (t *tree) canExpand(n *node) bool {
	return n.children == nil && board.Position(n.position).Kings() == 0 && t.rules.CanMove(n.position)
}

// nextBatch returns the leaves to expand next: those on the given lines, else the cheapest.
func (t *tree) nextBatch() []*node {
	given := t.onLines()
	if batch := t.expandable(given); len(batch) > 0 {
		return batch[:min(len(batch), largestBatch)]
	}
	leaves := t.expandable(t.appraise(given))
	slices.SortStableFunc(leaves, byCost)
	wanted := max(0, t.Positions-t.size)
	return leaves[:min(len(leaves), wanted, 1+t.size/batchShare, largestBatch)]
}

func (t *tree) expandable(nodes []*node) (leaves []*node) {
	for _, n := range nodes {
		if t.canExpand(n) {
			leaves = append(leaves, n)
		}
	}
	return leaves
}

// onLines returns the nodes so far that the given lines pass, each once.
func (t *tree) onLines() (nodes []*node) {
	t.walks++
	visit := func(n *node) {
		if n.visited != t.walks {
			n.visited = t.walks
			nodes = append(nodes, n)
		}
	}
	for _, line := range t.Lines {
		n := t.root
		visit(n)
		for _, m := range line {
			if n.children == nil || !slices.Contains(t.rules.Moves(n.position), m) {
				break
			}
			n = t.nodes[n.position.Play(m)]
			visit(n)
		}
	}
	return nodes
}

// appraise brings every entry and cost up to date, and returns all nodes, parents before their children.
func (t *tree) appraise(free []*node) []*node {
	t.walks++
	nodes := t.backUp(t.root, make([]*node, 0, len(t.nodes)))
	slices.Reverse(nodes)
	t.root.cost, t.root.ply = 0, 0
	for _, n := range free {
		n.cost = 0
	}
	for _, n := range nodes {
		cost := n.cost
		if len(n.children) > 1 {
			cost += t.PlyCost
		}
		for _, child := range n.children {
			child.cost = min(child.cost, cost+n.score+child.score)
			child.ply = min(child.ply, n.ply+1)
		}
	}
	return nodes
}

// backUp gives n the score of its best child, and appends it to done after all that follows from it.
func (t *tree) backUp(n *node, done []*node) []*node {
	n.visited, n.cost, n.ply = t.walks, math.MaxInt, math.MaxInt
	for i, child := range n.children {
		if child.visited != t.walks {
			done = t.backUp(child, done)
		}
		if i == 0 || -child.score > n.score || -child.score == n.score && child.ahead >= n.ahead {
			n.score, n.ahead = -child.score, child.ahead+1
		}
	}
	return append(done, n)
}

// expand scores every move of the batch. If ctx ends first, it leaves the book as it was.
func (t *tree) expand(ctx context.Context, batch []*node) error {
	var fresh []*node
	children := make([][]*node, len(batch))
	for i, n := range batch {
		for _, m := range t.rules.Moves(n.position) {
			p := n.position.Play(m)
			if t.nodes[p] == nil {
				t.nodes[p] = &node{position: p}
				fresh = append(fresh, t.nodes[p])
			}
			children[i] = append(children[i], t.nodes[p])
		}
	}
	if err := t.score(ctx, fresh); err != nil {
		return err
	}
	for i, n := range batch {
		n.children = children[i]
	}
	t.size += len(batch)
	return nil
}

func (t *tree) score(ctx context.Context, nodes []*node) error {
	return pool.Run(ctx, len(t.Scorers), len(nodes), func(ctx context.Context, worker, job int) error {
		n := nodes[job]
		switch {
		case t.rules.CanMove(n.position):
			n.score = min(max(t.Scorers[worker](n.position), -scale.Win), scale.Win)
		case t.rules.NoMoveWins():
			n.score = scale.Win
		default:
			n.score = -scale.Win
		}
		return ctx.Err() // an interrupted scorer may have returned anything
	})
}

func (t *tree) book() *Book {
	nodes := t.appraise(nil)
	records := make([][recordSize]byte, len(nodes))
	for i, n := range nodes {
		records[i] = makeRecord(t.rules, n.position, n.entry)
	}
	return fromRecords(t.rules, records)
}
