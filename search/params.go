package search

// The search's constants. Depths are in plies and margins in centipieces.
const (
	maxPly = 200

	// From aspirationDepth on, an iteration first tries a window this close around the last score.
	aspirationDepth  = 4
	aspirationWindow = 10

	// Up to staticDepth a calm position is judged by its evaluation. Well above beta that
	// stands for the search, and well below alpha only the first move and the forcing ones are tried.
	staticDepth        = 5
	standMarginPerPly  = 20
	futileMarginPerPly = 20
	// Up to poorOfferDepth it does not try an offer that has lately failed three times in four.
	poorOfferDepth = 2
	poorPromise    = -fullRate / 2

	// A shallow search that beats beta by a margin stands in for the full one.
	cutDepth        = 5
	cutDepthPercent = 40
	cutMarginPerPly = 9
	// So does one in the table that is at least half as deep, with this margin for each ply that it lacks.
	storedCutMarginPerPly = 10

	// Below this depth, a position with one move is not looked up in the table.
	forcedProbeDepth = 3
	// From this depth on, a position for which the table has no move loses a ply.
	unknownNodeDepth = 4

	// Late moves are searched less deeply at first. The amounts are in hundredths of a ply.
	reduceDepth        = 2
	reduceFromPVMove   = 3
	reduceBase         = 100
	reduceGrowth       = 50  // times the logarithms of the depth and of the move's number
	reduceByHistory    = 120 // less for a move that is always best, and more for one that never is
	reduceMoreFromMove = 4
	reduceMore         = 100
	reduceOffersLess   = 100

	// A move on the principal variation that beats all others by the margin is searched deeper.
	singularDepth     = 8
	singularMargin    = 40
	singularShallower = 4

	threatPliesPerIter = 2 // threats are answered up to this multiple of the iteration's depth,
	threatSparePlies   = 8 // and this much more

	// Each result moves a move's success rates 1/2^shift of the way.
	anywhereShift, inContextShift = 5, 3

	// Within countHorizon plies of a draw by move count, the count is part of a position's key.
	countHorizon = 24
	// Within uncountedDepth plies of it, a search that deep and without counts breaks the ties.
	uncountedDepth = 6

	// A thread looks at the clock after this many nodes, and at every yieldPolls-th look lets other goroutines run.
	pollNodes  = 1024
	yieldPolls = 8
	// At first it looks more often, since a node can wait milliseconds for a fresh page of the table.
	leastPollNodes, pollShare = 16, 8
)
