package formats

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gramfold/gramfold/core/learn/internal/lexical"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// tell gives the steps from the list of the examples to the pattern: one for each
// part that says more than its strings do.
func (p *pattern) tell(listen step.Listener) {
	if listen == nil {
		return
	}
	say := func(known int, reason string) {
		listen(step.Step{Reason: reason, Model: func() (model.Model, error) {
			if e := p.upTo(known); e != nil {
				return e, nil
			}
			return nil, errTooLarge
		}})
	}
	say(0, "The first format allows the examples and nothing else.")
	for i := range p.parts {
		if reason := p.reason(&p.parts[i]); reason != "" {
			say(i+1, reason)
		}
	}
}

// reason says why a part is as it is, or returns "" if that is plain.
func (p *pattern) reason(at *part) string {
	these := p.quote(at.column.strings)
	var firsts []string
	for _, c := range at.cut.parts {
		if i := slices.IndexFunc(c.strings, isFilled); i >= 0 {
			firsts = append(firsts, p.quote(c.strings[i:i+1]))
		}
	}
	switch {
	case at.op == slotOp:
		return p.slotReason(at, these)
	case at.op == optionOp:
		return "Only some lines have a part such as " + firsts[0] + ", so it is optional."
	case at.op == choiceOp:
		return fmt.Sprintf("%s come in %d forms, like %s.", these, len(firsts), word.Enumerate(firsts))
	case at.isList():
		count := "any number of them is allowed"
		if at.fit.Max != ebnf.Unbounded || at.limits != 0 {
			count = "their number is kept within what was seen"
		}
		return fmt.Sprintf("In %s, items such as %s repeat, and %s.", these, firsts[0], count)
	case len(firsts) < 2:
		return ""
	}
	return fmt.Sprintf("%s can be cut into the same %d parts, like %s.", these, len(firsts), word.Enumerate(firsts))
}

func (p *pattern) slotReason(at *part, these string) string {
	fit := at.fit
	switch {
	case len(fit.Constants) == 1:
		return ""
	case fit.Constants != nil:
		return "Only " + these + " come here, again and again, so they are taken to be all."
	}
	count := "any number of"
	switch {
	case fit.Widths != nil:
		count = fmt.Sprintf("%d or %d of", fit.Min, fit.Max)
	case fit.Min == fit.Max:
		count = strconv.Itoa(fit.Min) + " of"
	case fit.Max != ebnf.Unbounded:
		count = fmt.Sprintf("%d to %d of", fit.Min, fit.Max)
	}
	reason := fmt.Sprintf("The place of %s takes %s %s", these, count, p.Alphabet().ClassOf(fit.Class))
	var kept []string
	for k, text := range limitTexts {
		if at.limits>>k&1 != 0 {
			kept = append(kept, strings.NewReplacer(
				"LOW", strconv.FormatInt(at.low, 10), "HIGH", strconv.FormatInt(at.high, 10)).Replace(text))
		}
	}
	if kept != nil {
		reason += ", narrowed to " + word.Enumerate(kept)
	}
	return reason + "."
}

// limitTexts describes the limits, in their order.
var limitTexts = []string{
	"the strings seen", "the last symbols seen", "the first symbols seen", "the symbols seen",
	"the range of symbols seen", "values from LOW", "values up to HIGH", "numbers with no zero in front",
	"the widths seen", "the least width seen", "the greatest width seen",
}

// quote names a few of the strings.
func (p *pattern) quote(words []word.Word) string {
	const shown = 3
	distinct, _ := lexical.Tally(words)
	var texts []string
	for _, w := range distinct[:min(len(distinct), shown)] {
		texts = append(texts, word.Excerpt(p.Alphabet().Format(w)))
	}
	if len(distinct) > shown {
		texts = append(texts, strconv.Itoa(len(distinct)-shown)+" more")
	}
	return word.Enumerate(texts)
}
