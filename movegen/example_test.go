package movegen_test

import (
	"fmt"
	"log"

	"crownhead/movegen"
)

func Example() {
	rules, err := movegen.Parse("english")
	if err != nil {
		log.Fatal(err)
	}
	p, err := rules.ParseFEN("B:W14,15,23:B9")
	if err != nil {
		log.Fatal(err)
	}
	for _, route := range rules.Routes(p) {
		fmt.Println(route, route.Hub(), rules.FEN(p.Play(route.Move)))
	}
	// Output: 9x18x27 9x27x14x23 W:W15:B27
}
