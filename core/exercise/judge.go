package exercise

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/compare"
	"github.com/gramfold/gramfold/core/trace"
	"github.com/gramfold/gramfold/core/word"
)

const (
	// bestWrong is the score that a wrong answer nears as it gets closer.
	bestWrong = 95
	// listed is how many wrong strings are given in each direction.
	listed = 5
	// stageWork bounds each stage of a typical judgement to some milliseconds, and
	// exactWork each stage that the mark cannot do without.
	stageWork = 1 << 21
	exactWork = Work / 8
)

// errUntried stops a mark of 100 for an answer of which some rule was never put to the test.
var errUntried = budget.Exhausted("some rules could not be tried")

// whySimpler says why no answer of a class is right.
var whySimpler = map[compare.Class]string{
	compare.Finite: "The answer is a finite list of strings, and the language is infinite: " +
		"it needs a loop or a recursive rule.",
	compare.Regular: "The answer's language is regular, and the one asked for is not.",
}

// survey compares an answer with the target. If a usual amount of work is too little
// to trust, it tries again with more. It leaves some for another reading of the answer.
func survey(b *budget.Budget, target, answer model.Language) (r compare.Report, err error) {
	for _, work := range []int64{4 * stageWork, exactWork / 2} {
		r, err = compare.Survey(b.Within(Work/3+work), target, answer, work, listed)
		if err == nil && !r.Differ && !r.Exact && r.Untried {
			err = errUntried
		}
		if err == nil {
			break
		}
	}
	return r, cmp.Or(b.Err(), err)
}

// judge marks a model by how close its language is to the target's.
func judge(b *budget.Budget, target, answer model.Language) (mark Mark, err error) {
	r, err := survey(b, target, answer)
	if err != nil {
		return Mark{}, err
	}
	if !r.Differ {
		return Mark{Score: 100, Summary: "Right.", Reach: reach(r)}, nil
	}
	mark = Mark{Score: int(bestWrong * r.Closeness), Summary: "Not right: " + fault(r) + ".", Reach: reach(r)}
	if r.Simpler != "" {
		mark.Score, mark.Notes = mark.Score/2, []string{whySimpler[r.Simpler]}
	}
	for direction, words := range [][]word.Word{r.Missing, r.Extra} {
		for i, w := range words {
			finding := Finding{Text: r.Alphabet.Format(w), Accepted: direction == 1}
			if i == 0 {
				finding.Report = report(b, answer, r.Alphabet.Spell(w))
			}
			mark.Findings = append(mark.Findings, finding)
		}
	}
	mark.Model, err = format.WriteJSON(answer)
	return mark, cmp.Or(err, b.Err())
}

// reach says how far an answer was judged.
func reach(r compare.Report) string {
	var tried []string
	switch {
	case r.Exact && r.Differ && !r.Counted:
		return "Judged exactly, on all strings. The partial credit is estimated from a sample."
	case r.Exact:
		return "Judged exactly, on all strings."
	case r.UpTo >= 0:
		tried = append(tried, "all strings of up to "+word.Counted(r.UpTo, "symbol"))
	}
	if r.Tested > 0 {
		tried = append(tried, fmt.Sprintf("%d longer members and near misses of up to %d symbols", r.Tested, r.Longest))
	}
	if tried == nil {
		return ""
	}
	return "Judged on " + strings.Join(tried, ", and on ") + "."
}

// fault names the first wrong string in each direction.
func fault(r compare.Report) string {
	say := func(verb string, words []word.Word, is string) string {
		text := r.Alphabet.Excerpt(words[0])
		if strings.HasSuffix(text, "…”") {
			text += fmt.Sprintf(" (%d symbols)", len(words[0]))
		}
		return fmt.Sprintf("%s %s, which %s in the language", verb, text, is)
	}
	switch {
	case r.Missing != nil && r.Extra != nil:
		return say("it rejects", r.Missing, "is") + ", and " + say("accepts", r.Extra, "is not")
	case r.Missing != nil:
		return say("it rejects", r.Missing, "is")
	case r.Extra != nil:
		return say("it accepts", r.Extra, "is not")
	}
	return "it goes wrong on very long strings"
}

// report returns a model's path or tree for a string, or nil if that is too much work.
func report(b *budget.Budget, m model.Language, names []string) *trace.Report {
	const steps = 500
	r, err := trace.Explain(b.Within(4*stageWork), m, names, nil, trace.Options{MaxSteps: steps, Unseen: true})
	if err != nil {
		return nil
	}
	return &r
}
