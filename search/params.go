package search

// The search's constants. Depths are in plies and margins in centipieces.
const (
	maxPly = 200

	// From aspirationDepth on, an iteration first tries a window this close around the last score.
	aspirationDepth  = 4
	aspirationWindow = 10

	// A shallow search that beats beta by a margin stands in for the full one.
	cutDepth        = 3
	cutDepthPercent = 40
	cutMarginPerPly = 10

	// Late quiet moves are searched less deeply at first.
	reduceDepth      = 2
	reduceFromMove   = 1
	reduceFromPVMove = 3
	reduceTwiceFrom  = 4

	// A move on the principal variation that beats all others by the margin is searched deeper.
	singularDepth      = 8
	singularMargin     = 40
	singularShallower  = 4
	threatPliesPerIter = 2 // threats are answered up to this multiple of the iteration's depth,
	threatSparePlies   = 8 // and this much more

	// Each result moves a move's success rate 1/2^historyShift of the way.
	historyShift = 5

	// Within countHorizon plies of a draw by move count, the count is part of a position's key.
	countHorizon = 24

	// A thread looks at the clock after this many nodes, and at every yieldPolls-th look lets other goroutines run.
	pollNodes  = 1024
	yieldPolls = 8
	// At first it looks more often, since a node can wait milliseconds for a fresh page of the table.
	leastPollNodes, pollShare = 16, 8
)
