package engine

import (
	"fmt"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/compare"
	"github.com/gramfold/gramfold/core/word"
)

// An Agreement says whether a hypothesis agrees with the target.
type Agreement struct {
	Agrees bool   `json:"agrees"`
	Text   string `json:"text"` // how far they agree, or the shortest disagreement found
}

// keptWitnesses is how many of its latest witnesses a job tries on the next hypothesis.
const keptWitnesses = 8

// Judge compares a hypothesis with the job's target. It returns nil if there is
// none, or the comparison cannot be made.
func (j *Job) Judge(host Host, m model.Model) *Agreement {
	language, ok := m.(model.Language)
	if !ok || j.Target == nil {
		return nil
	}
	switch result, err := j.compare(host.Budget(budget.Unlimited), language); {
	case err != nil:
		return nil
	case result.Witness != nil && result.Outputs[0] != "" && result.Outputs[1] != "":
		w := result.Witness
		return &Agreement{Text: fmt.Sprintf("For %s it writes %s, and the target %s.",
			w.Alphabet.Excerpt(w.Word), word.Excerpt(result.Outputs[0]), word.Excerpt(result.Outputs[1]))}
	case result.Witness != nil:
		return &Agreement{Text: disagreement(result.Witness)}
	case result.Exact:
		return exactAgreement()
	default:
		text := fmt.Sprintf("Agrees with the target up to length %d. %s", result.UpTo, result.Beyond())
		return &Agreement{Agrees: true, Text: strings.TrimSpace(text)}
	}
}

// compare compares a hypothesis with the target. A run's hypotheses often share a fault, so where
// an earlier witness still holds, only a brief search is made for a shorter one.
func (j *Job) compare(b *budget.Budget, hypothesis model.Language) (compare.Result, error) {
	known, work := j.knownWitness(b.Within(catalog.CompareWork), hypothesis), int64(catalog.CompareWork)
	if known != nil {
		work /= 16
	}
	result, err := compare.Languages(b, hypothesis, j.Target, compare.Options{Work: work})
	if known != nil && (result.Witness == nil || len(result.Witness.Word) > len(known.Word)) {
		return compare.Result{Witness: known, Exact: true}, b.Err()
	}
	if _, paired := hypothesis.(model.Transduction); result.Witness != nil && !paired {
		j.witnesses = append(j.witnesses[max(len(j.witnesses)-keptWitnesses+1, 0):], *result.Witness)
	}
	return result, err
}

// knownWitness returns the shortest of the kept witnesses on which a hypothesis is wrong too, or nil.
func (j *Job) knownWitness(b *budget.Budget, hypothesis model.Language) (known *automaton.Witness) {
	for _, w := range j.witnesses {
		accepts, err := hypothesis.Accepts(b, w.Word.Map(w.Alphabet.Mapping(hypothesis.Alphabet())))
		if err == nil && accepts == w.InFirst && (known == nil || len(w.Word) < len(known.Word)) {
			known = &w
		}
	}
	return known
}

func exactAgreement() *Agreement {
	return &Agreement{Agrees: true, Text: "Agrees with the target on every string."}
}

// JudgeResult is [Job.Judge] for a run's own choice, which its teacher may have proved right.
func (j *Job) JudgeResult(host Host, result *learn.Result) *Agreement {
	if t := j.Active().Adequate; t != nil && t.Assurance() == teacher.Proved && result.Complete {
		return exactAgreement()
	}
	return j.Judge(host, result.Candidates[0].Model)
}

func disagreement(w *automaton.Witness) string {
	text := w.Alphabet.Excerpt(w.Word)
	if w.InFirst {
		return "Accepts " + text + ", which the target rejects."
	}
	return "Rejects " + text + ", which the target accepts."
}
