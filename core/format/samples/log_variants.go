package samples

import (
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/format/samples/internal/timestamp"
	"github.com/gramfold/gramfold/core/word"
)

// This file reads a table of variants, in which a row has a whole trace and how often it occurs.

var (
	variantHeadings = strings.Fields("variant variants trace traces tracevariant activities path events")
	// stepSigns may stand between the activities of a variant.
	stepSigns = []string{"->", "→", ">>", ",", ";", "|", " > "}
)

// A variantPlan has the columns of a table of variants.
type variantPlan struct {
	trace, count, label int
	sign                string // between activities, or "" for spaces
}

// planVariants returns nil unless the headings name a trace and its count, and most traces have several activities.
func (t *logTable) planVariants() *variantPlan {
	p := &variantPlan{
		trace: t.headedAs(variantHeadings),
		count: t.holding(countHeadings, isCount),
		label: t.holding(labelHeadings, isLabel),
	}
	if p.trace < 0 || p.count < 0 || t.options["case"] != "" || t.options["symbols"] != "" ||
		t.headedAs(activityHeadings) >= 0 || t.headed(outputRole) >= 0 {
		return nil
	}
	for _, sign := range append(slices.Clone(stepSigns), " ") {
		if t.has(p.trace, func(cell string) bool { return strings.Contains(cell, sign) }) &&
			!t.mostly(p.trace, func(cell string) bool { return sign == " " && strings.Contains(cell, "/") }) {
			p.sign = strings.TrimSpace(sign)
			return p
		}
	}
	return nil
}

// activities cuts a cell such as a,b or <a, b> or Python's ('a', 'b').
func (p *variantPlan) activities(cell string) (names []string) {
	if p.sign == "" {
		for token := range word.Fields(cell) {
			if token.Kind == word.Quoted || !word.SpellsEmpty(cell) {
				names = append(names, token.Text)
			}
		}
		return names
	}
	for _, pair := range [][2]string{{"(", ")"}, {"[", "]"}, {"<", ">"}, {"⟨", "⟩"}} {
		inner, opens := strings.CutPrefix(cell, pair[0])
		if inner, closes := strings.CutSuffix(inner, pair[1]); opens && closes && !closesFirst(inner, pair) {
			cell = inner
			break
		}
	}
	for cell = strings.TrimSpace(cell); cell != ""; cell = strings.TrimSpace(cell) {
		var name string
		if end := strings.IndexByte(cell[1:], cell[0]); end > 0 && strings.ContainsAny(cell[:1], `'"`) {
			name, cell = cell[1:1+end], strings.TrimPrefix(strings.TrimSpace(cell[2+end:]), p.sign)
		} else {
			name, cell, _ = strings.Cut(cell, p.sign)
		}
		names = append(names, name)
	}
	return names
}

// closesFirst reports whether brackets around a text belong to two names, as in "(a) x, y (b)".
func closesFirst(text string, pair [2]string) bool {
	before, _, closes := strings.Cut(strings.ReplaceAll(text, "->", ""), pair[1])
	return closes && !strings.Contains(before, pair[0])
}

// addVariant makes a case of a row.
func (r *logReader) addVariant() error {
	rows, p := r.rows, r.table.variants
	trace, count := string(rows.cell(p.trace)), string(rows.cell(p.count))
	if rows.filledFrom(r.table.width) {
		return r.misshapen()
	} else if count == "" {
		return word.Errorf(rows.line, "this variant has no count")
	}
	if n, _ := countIn(count); n == r.total && isTotal(trace) && r.cases.Len() > 0 {
		return nil
	}
	inCase, err := r.addCase(trace, rows.line)
	if err == nil {
		err = r.setCount(inCase, r.table.name(p.count), count, rows.line)
	}
	if err == nil {
		r.total += int64(r.cases.At(inCase).count)
		err = r.setLabel(inCase, r.table.name(p.label), rows.cell(p.label), rows.line)
	}
	for _, name := range p.activities(trace) {
		if err == nil {
			err = r.addEvent(inCase, []byte(name), nil, nil, timestamp.Stamp{}, rows.line)
		}
	}
	return err
}
