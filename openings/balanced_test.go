package openings_test

import (
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"crownhead/internal/testkit"
	"crownhead/movegen"
	"crownhead/openings"
)

func menAhead(p movegen.Position) int {
	own, _ := p.Count(p.Turn())
	other, _ := p.Count(p.Turn().Other())
	return own - other
}

func ExampleBalanced() {
	rules, err := movegen.Parse("english")
	if err != nil {
		log.Fatal(err)
	}
	// A real scoring function would search.
	all := slices.Collect(openings.Balanced(rules, openings.Balance{Plies: 1}, menAhead))
	fmt.Println(len(all))
	// Output: 7
}

func firstBalanced(rules *movegen.Rules, seed uint64, count int) (list []movegen.Position) {
	for p := range openings.Balanced(rules, openings.Balance{Plies: 10, Seed: seed}, menAhead) {
		if list = append(list, p); len(list) == count {
			break
		}
	}
	return list
}

func TestBalancedPositionsAreDistinctQuietAndLevel(t *testing.T) {
	for _, rules := range testkit.Mixes(t) {
		seen := map[movegen.Position]bool{}
		for _, p := range firstBalanced(rules, 0, 30) {
			seen[p] = true
			require.Zero(t, menAhead(p), rules)
			require.False(t, rules.CanCapture(p), rules)
		}
		require.Len(t, seen, 30, rules)
	}
}

func TestTheSeedPicksTheBalancedPositions(t *testing.T) {
	rules := testkit.Rules(t, "international")
	assert.Equal(t, firstBalanced(rules, 1, 20), firstBalanced(rules, 1, 40)[:20])
	assert.NotEqual(t, firstBalanced(rules, 1, 20), firstBalanced(rules, 2, 20))
}
