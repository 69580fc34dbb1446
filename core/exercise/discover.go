package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// maxQueries bounds a log when the exercise does not.
const maxQueries = 1000

// MostQueries returns how many queries a student may ask.
func (e Exercise) MostQueries() int { return cmp.Or(e.Limits.Queries, maxQueries) }

// A Reply answers a [Query]. To a model, it is the shortest string on which that
// is wrong, unless Right is set.
type Reply struct {
	Text     string `json:"text"`     // the string, as it was read
	Accepted bool   `json:"accepted"` // it is in the target
	Right    bool   `json:"right,omitempty"`
}

func poseDiscover(b *budget.Budget, e Exercise, posed *Posed) error {
	err := poseBuild(b, e, posed)
	posed.Queries = e.Limits.Queries
	if posed.Queries > 0 {
		posed.Limits = slices.Insert(posed.Limits, 0, "Ask at most "+word.Counted(posed.Queries, "question")+".")
	}
	return err
}

// Ask answers each query of a log. It refuses a log that is over the limit.
func Ask(b *budget.Budget, e Exercise, queries []Query) ([]Reply, error) {
	if e.Kind != Discover {
		return nil, word.Errorf(0, "only an exercise of the kind discover answers questions")
	}
	if limit := e.MostQueries(); len(queries) > limit {
		return nil, word.Errorf(0, "no questions are left: the limit is %d", limit)
	}
	target, err := e.target()
	if err != nil {
		return nil, err
	}
	replies := make([]Reply, len(queries))
	for i, query := range queries {
		if replies[i], err = reply(b, target, query); err != nil {
			return nil, err
		}
	}
	return replies, nil
}

func reply(b *budget.Budget, target model.Language, query Query) (r Reply, err error) {
	if query.Format != "" {
		return objection(b, target, query)
	}
	names, err := readString(query.Text, target.Alphabet())
	if err != nil {
		return r, err
	}
	r.Text = spell(target.Alphabet(), names)
	r.Accepted, err = target.Accepts(b, target.Alphabet().Word(names...))
	return r, err
}

// objection answers an equivalence query as the grader would.
func objection(b *budget.Budget, target model.Language, query Query) (Reply, error) {
	readings, err := readModel(b, target, Answer{Format: query.Format, Text: query.Text}, Limits{})
	if err != nil {
		return Reply{}, err
	}
	mark, err := judgeReadings(b, target, readings, Limits{})
	switch {
	case err != nil:
		return Reply{}, err
	case mark.Score == 100:
		return Reply{Right: true}, nil
	case len(mark.Findings) == 0:
		return Reply{}, budget.Exhausted("this model is wrong, but only on strings too long to find")
	}
	length := func(f Finding) int { return len(target.Alphabet().Split(f.Text)) }
	first := slices.MinFunc(mark.Findings, func(f, g Finding) int { return length(f) - length(g) })
	return Reply{Text: first.Text, Accepted: !first.Accepted}, nil
}

// gradeDiscover marks a model as [gradeBuild] does, and halves the mark if the log
// is over the limit. While questions are left, it names only wrong strings that the
// log holds, or handing in would be a question for free.
func gradeDiscover(b *budget.Budget, e Exercise, answer Answer) (Mark, error) {
	mark, err := gradeBuild(b, e, answer)
	if err != nil || mark.Error != nil {
		return mark, err
	}
	asked, limit := len(answer.Queries), e.MostQueries()
	if asked > limit {
		if mark.Score == 100 {
			mark.Summary = "The language is right, but it took too many questions."
		}
		mark.Score, mark.Notes = mark.Score/2, append(mark.Notes,
			fmt.Sprintf("The log has %d questions, and the limit is %d.", asked, limit))
		return mark, nil
	}
	replies, err := Ask(b, e, answer.Queries)
	if _, misread := errors.AsType[*word.Error](err); misread {
		return Mark{Summary: "The log of questions cannot be read: " + strings.TrimSuffix(err.Error(), ".") + "."}, nil
	}
	if left := e.Limits.Queries - asked; err == nil && left > 0 && len(mark.Findings) > 0 {
		mark.Summary = "This is not the hidden language. You have " + word.Counted(left,
			"question") + " left, so only mistakes that your own questions show are listed."
		mark.Findings, err = contradictions(b, e, mark.Model, replies)
	}
	return mark, err
}

// contradictions returns the replies that a saved model goes against.
func contradictions(b *budget.Budget, e Exercise, saved string, replies []Reply) (findings []Finding, err error) {
	target, errTarget := e.target()
	m, err := readLanguage(link.Source{Format: "json", Text: saved}, nil)
	if err = cmp.Or(errTarget, err); err != nil {
		return nil, err
	}
	var byAnswer [2][]Finding
	for _, r := range replies {
		if r.Right {
			continue
		}
		names := target.Alphabet().Split(r.Text)
		accepted, err := m.Accepts(b, m.Alphabet().Word(names...))
		if err != nil {
			return nil, err
		}
		list := &byAnswer[0]
		if accepted {
			list = &byAnswer[1]
		}
		if accepted == r.Accepted || slices.ContainsFunc(*list, func(f Finding) bool { return f.Text == r.Text }) {
			continue
		}
		*list = append(*list, Finding{Text: r.Text, Accepted: accepted})
		if len(*list) == 1 {
			(*list)[0].Report = report(b, m, names)
		}
	}
	return slices.Concat(byAnswer[0], byAnswer[1]), nil
}

// vetDiscover has some learners play the game, asking only whether each guess is right.
func vetDiscover(b *budget.Budget, e Exercise) (Vetting, error) {
	v, err := vetBuild(b, e)
	if err != nil || v.Solvable != Solvable || e.Limits.Queries == 0 {
		return v, err
	}
	target, err := e.target()
	if err != nil {
		return v, err
	}
	members, err := setup{target: target}.members(b, 1)
	if len(members) == 0 {
		return v, err
	}
	for _, player := range catalog.PassiveFor(b, target) {
		// Each line is the reply to one guess, of which the first is the empty language.
		player.Needs = learn.Labelled
		if t := (setup{Learner: player, target: target}).growSample(b, members, min(e.Limits.Queries, maxRounds)); t.taught {
			v.Reason = fmt.Sprintf("The learner %s finds the language with %s.", player.ID,
				word.Counted(len(t.lines), "question"))
			return v, nil
		}
	}
	v.Solvable, v.Reason = Unsettled,
		"No learner that was tried finds the language with so few questions, so students will need clues in the prompt."
	return v, b.Err()
}
