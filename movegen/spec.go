package movegen

import (
	"fmt"
	"slices"
	"strings"
)

// Capture says when a side must capture.
type Capture uint8

// The capture rules.
const (
	CaptureAny      Capture = iota // a capture is compulsory, and any will do
	CaptureMost                    // the capture that takes the most pieces is compulsory
	CaptureOptional                // no capture is compulsory, but one that is begun is finished
)

// Promotion says what becomes of a man that reaches the far row in mid-jump.
type Promotion uint8

// The promotion rules.
const (
	PromotionStop     Promotion = iota // it is crowned and the move ends
	PromotionPass                      // it jumps on as a man
	PromotionContinue                  // it is crowned and jumps on as a king
)

// Draws says which move counts draw a game. Threefold repetition always does.
type Draws uint8

// The draw rules.
const (
	DrawsAuto          Draws = iota // international with flying kings, else English
	DrawsEnglish                    // 40 moves each without a capture or a man's move
	DrawsInternational              // 25 king moves each, and the 16- and 5-move endings
	DrawsCrowning                   // 40 moves each without a capture or a crowning
	DrawsRepetition                 // no count
)

// Spec describes a set of rules.
type Spec struct {
	Size      int // 8 or 10
	First     Color
	Capture   Capture
	Backward  bool // men also capture backward
	Flying    bool // kings move and capture at any distance
	Promotion Promotion
	Draws     Draws
}

var variants = []struct {
	name    string
	aliases []string
	spec    Spec
}{
	{"english", []string{"standard", "american"}, Spec{Size: 8, First: Black}},
	{"noforce", nil, Spec{Size: 8, First: Black, Capture: CaptureOptional}},
	{"international", []string{"normal"}, Spec{10, White, CaptureMost, true, true, PromotionPass, DrawsAuto}},
	{"brazilian", nil, Spec{8, White, CaptureMost, true, true, PromotionPass, DrawsAuto}},
	{"russian", nil, Spec{8, White, CaptureAny, true, true, PromotionContinue, DrawsAuto}},
	{"pool", nil, Spec{8, Black, CaptureAny, true, true, PromotionPass, DrawsAuto}},
}

// Variants returns the names of the named variants.
func Variants() []string {
	names := make([]string, len(variants))
	for i, v := range variants {
		names[i] = v.name
	}
	return names
}

// An axis is one field of a Spec, seen as an index into its list of values.
type axis struct {
	name   string
	values []string
	get    func(Spec) int
	set    func(*Spec, int)
}

var axes = []axis{
	{"size", []string{"8", "10"},
		func(s Spec) int { return slices.Index([]int{8, 10}, s.Size) }, func(s *Spec, i int) { s.Size = 8 + 2*i }},
	{"first", []string{"white", "black"},
		func(s Spec) int { return int(s.First) }, func(s *Spec, i int) { s.First = Color(i) }},
	{"capture", []string{"any", "most", "optional"},
		func(s Spec) int { return int(s.Capture) }, func(s *Spec, i int) { s.Capture = Capture(i) }},
	{"backward", []string{"false", "true"},
		func(s Spec) int { return oneIf(s.Backward) }, func(s *Spec, i int) { s.Backward = i == 1 }},
	{"flying", []string{"false", "true"},
		func(s Spec) int { return oneIf(s.Flying) }, func(s *Spec, i int) { s.Flying = i == 1 }},
	{"promotion", []string{"stop", "pass", "continue"},
		func(s Spec) int { return int(s.Promotion) }, func(s *Spec, i int) { s.Promotion = Promotion(i) }},
	{"draws", []string{"auto", "english", "international", "crowning", "repetition"},
		func(s Spec) int { return int(s.Draws) }, func(s *Spec, i int) { s.Draws = Draws(i) }},
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// value returns the text of the axis in s, or "" if s is out of range there.
func (a axis) value(s Spec) string {
	if i := a.get(s); i >= 0 && i < len(a.values) {
		return a.values[i]
	}
	return ""
}

// Axis is one rule that can be chosen by itself, with the values that [Spec.With] takes for it.
type Axis struct {
	Name   string
	Values []string
}

// Axes returns the rules that make up a Spec, in the order of its fields.
func Axes() []Axis {
	list := make([]Axis, len(axes))
	for i, a := range axes {
		list[i] = Axis{a.name, slices.Clone(a.values)}
	}
	return list
}

// With returns s with one rule changed, as in With("capture", "optional"). It ignores letter case.
func (s Spec) With(name, value string) (Spec, error) {
	var names []string
	for _, a := range axes {
		names = append(names, a.name)
		if !strings.EqualFold(a.name, name) {
			continue
		}
		i := slices.Index(a.values, strings.ToLower(value))
		if i < 0 {
			return s, fmt.Errorf("%s cannot be %s: choose from %s", a.name, quote(value), strings.Join(a.values, ", "))
		}
		a.set(&s, i)
		return s, nil
	}
	return s, fmt.Errorf("unknown rule %s: choose from %s", quote(name), strings.Join(names, ", "))
}

// Value returns the value of one rule as [Spec.With] takes it, or "" if there is no such rule.
func (s Spec) Value(name string) string {
	for _, a := range axes {
		if strings.EqualFold(a.name, name) {
			return a.value(s)
		}
	}
	return ""
}

// String returns the name of the variant, or for a custom mix its rules as in
// "size=8,first=black,...". [Parse] reads both.
func (s Spec) String() string {
	for _, v := range variants {
		if v.spec == s {
			return v.name
		}
	}
	var parts []string
	for _, a := range axes {
		if value := a.value(s); value != "auto" {
			parts = append(parts, a.name+"="+value)
		}
	}
	return strings.Join(parts, ",")
}

// parseSpec reads a variant's name, rules to change in it, or both. Without a name it changes English.
func parseSpec(text string) (Spec, error) {
	spec := variants[0].spec
	for i, part := range strings.Split(text, ",") {
		name, value, isRule := strings.Cut(strings.TrimSpace(part), "=")
		var err error
		if i == 0 && !isRule {
			spec, err = variantSpec(name)
		} else {
			spec, err = spec.With(name, value)
		}
		if err != nil {
			return Spec{}, err
		}
	}
	return spec, nil
}

func variantSpec(name string) (Spec, error) {
	for _, v := range variants {
		if lower := strings.ToLower(name); lower == v.name || slices.Contains(v.aliases, lower) {
			return v.spec, nil
		}
	}
	return Spec{}, fmt.Errorf("unknown variant %s: choose from %s", quote(name), strings.Join(Variants(), ", "))
}

// quote makes a user's text short and printable enough for an error message.
func quote(text string) string {
	const longest = 60
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	return fmt.Sprintf("%q", text)
}
