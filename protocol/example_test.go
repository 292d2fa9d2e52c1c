package protocol_test

import (
	"context"
	"log"
	"os"
	"strings"

	"crownhead/protocol"
)

func ExampleServe() {
	script := strings.NewReader("position fen W:W22,32:B1,18\nmoves\nstatus\n")
	err := protocol.Serve(context.Background(), script, os.Stdout, protocol.UCI, map[string]string{"capture": "optional"})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// moves 22x15 22-17 32-27 32-28
	// status fen W:W22,32:B1,18 result none reason none capture optional
}
