package train

import (
	"math"

	"crownhead/internal/features"
	"crownhead/internal/mem"
)

// A parameter is a weight in logits, for a full and an empty board, each with its sum of squared gradients.
type parameter struct{ full, empty, fullSquares, emptySquares float32 }

// firstSquares damps the first steps of a weight, which are all the steps that a rare one takes.
const firstSquares = 1

// An optimizer lowers the cross-entropy of examples by Adagrad, one example at a time.
type optimizer struct {
	layout     *features.Layout
	parameters []parameter
	memory     *mem.Block[parameter]
}

func newOptimizer(start *features.Weights) (*optimizer, error) {
	memory, err := mem.Alloc[parameter](start.Layout.Len())
	if err != nil {
		return nil, err
	}
	logit := float32(start.Logit)
	for i := range memory.Items {
		pair := start.At(i)
		memory.Items[i] = parameter{float32(pair.Full()) / logit, float32(pair.Empty()) / logit, firstSquares, firstSquares}
	}
	return &optimizer{start.Layout, memory.Items, memory}, nil
}

// predict returns the sum of the weighted features, in logits.
func (o *optimizer) predict(s features.Sample) float32 {
	var full, empty float32
	for _, f := range s.Features {
		p := &o.parameters[f.Index]
		full += p.full * f.Value
		empty += p.empty * f.Value
	}
	phase := float32(s.Phase) / features.FullPhase
	return full*phase + empty*(1-phase)
}

// learn takes one step toward a label, and returns the squared error before it.
func (o *optimizer) learn(s features.Sample, label, rate float32) float32 {
	sum := o.predict(s)
	scale, phase := s.Scale(sum > 0), float32(s.Phase)/features.FullPhase
	miss := sigmoid(sum*scale) - label
	fullSlope, emptySlope := miss*scale*phase, miss*scale*(1-phase)
	for _, f := range s.Features {
		p, full, empty := &o.parameters[f.Index], fullSlope*f.Value, emptySlope*f.Value
		p.fullSquares += full * full
		p.emptySquares += empty * empty
		p.full -= rate * full / sqrt(p.fullSquares)
		p.empty -= rate * empty / sqrt(p.emptySquares)
	}
	return miss * miss
}

// shrink applies at once the L2 penalty of a share of all examples.
func (o *optimizer) shrink(share, rate float32) {
	for _, term := range o.layout.Terms() {
		pull := term.Shrink * share * rate
		for i := term.Start; i < term.End; i++ {
			if p := &o.parameters[i]; p.full != 0 || p.empty != 0 {
				p.full /= 1 + pull/sqrt(p.fullSquares)
				p.empty /= 1 + pull/sqrt(p.emptySquares)
			}
		}
	}
}

// export rounds the parameters into w, scaled so that a man of the given logits is 100 centipieces.
func (o *optimizer) export(w *features.Weights, manLogits float32) {
	w.Logit = uint64(math.Round(float64(100 * features.Grain / manLogits)))
	round := func(logits float32) int16 {
		return int16(min(max(math.Round(float64(logits)*float64(w.Logit)), -math.MaxInt16), math.MaxInt16))
	}
	for i, p := range o.parameters {
		w.Set(i, features.NewPair(round(p.full), round(p.empty)))
	}
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
