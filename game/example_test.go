package game_test

import (
	"fmt"
	"log"

	"crownhead/game"
	"crownhead/movegen"
)

func Example() {
	rules, err := movegen.Parse("english")
	if err != nil {
		log.Fatal(err)
	}
	g := game.New(rules, rules.Start())
	for _, move := range []string{"11-15", "22-18", "15x22", "25x18"} {
		if err := g.PlayText(move); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(rules.FEN(g.Position()))
	fmt.Println(g.Result())
	// Output:
	// B:W18,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12
	// none none
}
