package eval

import (
	_ "embed"
	"math"

	"crownhead/movegen"
)

// Each file has a variable of its own, because reading from an embed.FS would copy megabytes.
var (
	//go:embed weights/english.weights
	english []byte
	//go:embed weights/noforce.weights
	noforce []byte
	//go:embed weights/international.weights
	international []byte
	//go:embed weights/brazilian.weights
	brazilian []byte
	//go:embed weights/russian.weights
	russian []byte
	//go:embed weights/pool.weights
	pool []byte
	//go:embed weights/english-10x10.weights
	english10x10 []byte
)

// weightSets lists the built-in files, with the rules that each was fitted for.
var weightSets = []struct {
	file  []byte
	rules string
}{
	{english, "english"},
	{noforce, "noforce"},
	{international, "international"},
	{brazilian, "brazilian"},
	{russian, "russian"},
	{pool, "pool"},
	{english10x10, "english,size=10"}, // so that short kings on the large board have a set
}

// builtIn returns the file of the built-in weights whose rules are nearest to spec.
func builtIn(spec movegen.Spec) (nearest []byte, err error) {
	least := math.MaxInt
	for _, set := range weightSets {
		rules, err := movegen.Parse(set.rules)
		if err != nil {
			return nil, err
		}
		if d := distance(rules.Spec(), spec); d < least {
			nearest, least = set.file, d
		}
	}
	return nearest, nil
}

// distance ranks the differences between rules: each outweighs all that follow it.
func distance(a, b movegen.Spec) (d int) {
	for _, differs := range []bool{
		a.Size != b.Size,
		a.Flying != b.Flying,
		a.Backward != b.Backward,
		(a.Capture == movegen.CaptureOptional) != (b.Capture == movegen.CaptureOptional),
		a.Capture != b.Capture,
		a.Promotion != b.Promotion,
	} {
		if d *= 2; differs {
			d++
		}
	}
	return d
}
