package tt_test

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
	evaluator, err := eval.New(rules)
	if err != nil {
		log.Fatal(err)
	}
	table, err := tt.New(1 << 16)
	if err != nil {
		log.Fatal(err)
	}
	defer table.Close()

	searcher := search.Searcher{Evaluator: evaluator, Table: table}
	searcher.Search(context.Background(), game.New(rules, rules.Start()), search.Limits{Nodes: 100_000}, nil)
	fmt.Println("over half full:", table.Permille() > 500)
	table.Clear()
	fmt.Println("after Clear:", table.Permille())
	// Output:
	// over half full: true
	// after Clear: 0
}
