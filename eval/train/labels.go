package train

import (
	"math"
	"slices"

	"crownhead/internal/core/board"
)

// A scoredPly is a position of a game, with what the search made of it.
type scoredPly struct {
	position board.Position
	score    int64 // for the mover, in 1/scoreGrain of a logit
	quiet    bool  // no capture was played
	detour   bool  // the search's move was not played
}

// An example is a position and the points that its mover should expect.
type example struct {
	position board.Position
	label    float32
}

// foresight is the share of a label that comes from the next position's label
// (TD(λ)); the rest comes from the search. Labels from results alone play about 200 Elo worse.
const foresight = 0.7

// appendExamples labels the quiet positions of a game, from the last to the first.
func appendExamples(list []example, plies []scoredPly, whitePoints float32) []example {
	// Until they are stored, all points are White's.
	label, expectedNext := whitePoints, whitePoints
	for _, ply := range slices.Backward(plies) {
		expected := pointsFor(ply.position, sigmoid(float32(ply.score)/scoreGrain))
		if ply.detour {
			// What the detour gave away is no fault of the position.
			label = min(max(label+expected-expectedNext, 0), 1)
		}
		label, expectedNext = foresight*label+(1-foresight)*expected, expected
		if ply.quiet {
			list = append(list, example{ply.position, pointsFor(ply.position, label)})
		}
	}
	return list
}

// pointsFor turns White's points into those of p's mover, and back.
func pointsFor(p board.Position, points float32) float32 {
	if p.Turn() == board.White {
		return points
	}
	return 1 - points
}

func sigmoid(logits float32) float32 { return float32(1 / (1 + math.Exp(float64(-logits)))) }
