package search_test

import (
	"context"
	"fmt"
	"log"

	"crownhead/eval"
	"crownhead/game"
	"crownhead/movegen"
	"crownhead/search"
	"crownhead/tt"
)

func Example() {
	rules, err := movegen.Parse("english")
	if err != nil {
		log.Fatal(err)
	}
	position, err := rules.ParseFEN("W:W27,28,32:B12,20")
	if err != nil {
		log.Fatal(err)
	}
	searcher := search.Searcher{}
	if searcher.Evaluator, err = eval.New(rules); err != nil {
		log.Fatal(err)
	}
	if searcher.Table, err = tt.New(16 << 20); err != nil {
		log.Fatal(err)
	}
	result := searcher.Search(context.Background(), game.New(rules, position), search.Limits{Depth: 8}, nil)
	fmt.Println(result.Depth, len(result.Lines), result.Lines[0].Score > 0)
	// Output: 8 1 true
}
