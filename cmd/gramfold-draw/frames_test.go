package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/format"
)

// Graphviz packs columns in a way of its own, and left alone drops the labels of their edges.
func TestFramesStandApartAndKeepTheirLabels(t *testing.T) {
	text := ""
	for i := range 9 {
		text += fmt.Sprintf("N%d -> a N%d b | c\n", i, (i+1)%9)
	}
	m, err := format.Read("cfg", text, nil)
	if err != nil {
		t.Fatal(err)
	}
	f, err := draw.Model(nil, m, draw.Options{})
	if err != nil {
		t.Fatal(err)
	}
	parts := svgOf(t, f)
	for _, e := range f.Edges {
		if got := strings.Join(parts[e.ID].texts(), " "); got != e.Label {
			t.Errorf("%s is drawn as %q", e.Label, got)
		}
	}
	var svg bytes.Buffer
	if err := run(t.Context(), nil, strings.NewReader(f.DOT()), &svg); err != nil {
		t.Fatal(err)
	}
	layout, err := f.Layout(svg.String())
	if err != nil {
		t.Fatal(err)
	}
	for i := 1; i < len(f.Groups); i++ {
		before, box := layout.Boxes[f.Groups[i-1].ID], layout.Boxes[f.Groups[i].ID]
		below, beside := box[0].Y > before[1].Y, box[0].X > before[1].X
		if beside != (i%3 == 0) || !beside && !below {
			t.Errorf("frame %d is at %v, after one at %v", i, box, before)
		}
	}
	if tikz, err := f.TikZ(layout); err != nil || strings.Count(tikz, `\draw[group]`) != len(f.Groups) {
		t.Errorf("%v\n%s", err, tikz)
	}
}
