package page

import (
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/compare"
	"github.com/gramfold/gramfold/core/word"
)

// SuitResponse says which learners suit an input.
type SuitResponse struct {
	// Unsuited holds, by id, why a learner does not suit it.
	Unsuited map[string]string `json:"unsuited"`
	// Trials lists the runs worth comparing, with the settings and the reading that auto would use.
	// A learner that would ask the user questions has none.
	Trials []catalog.Recommendation `json:"trials"`
}

func suit(host engine.Host, request engine.LearnRequest) (*SuitResponse, error) {
	request.Learner = catalog.Auto.ID
	job, err := engine.Prepare(host, request, engine.Oracle{})
	if err != nil {
		return nil, err
	}
	response, in, plan := &SuitResponse{Unsuited: map[string]string{}}, job.Selection.Input, job.Selection.Plan
	for _, l := range catalog.Learners() {
		if why := catalog.Unsuited(l, in); why != "" {
			response.Unsuited[l.ID] = why
		} else if !l.Needs.Any && (!l.Needs.Membership || in.Teacher != catalog.Person) {
			pick := catalog.Recommendation{Learner: l.ID, Reader: in.Recommend(plan[0]).Reader}
			if i := slices.IndexFunc(plan, func(a catalog.Attempt) bool { return a.Learner.ID == l.ID }); i >= 0 {
				pick.Settings = plan[i].Settings
			}
			response.Trials = append(response.Trials, pick)
		}
	}
	return response, nil
}

// TrialResponse is a learner's result on a small budget.
type TrialResponse struct {
	Model string `json:"model"`
	// Figure and DOT are left out if the model is too large for a thumbnail.
	Figure *draw.Figure `json:"figure,omitempty"`
	DOT    string       `json:"dot,omitempty"`
	Large  *Large       `json:"large,omitempty"`
	// Cut is set if the budget ended the run: a full one may find better.
	Cut bool `json:"cut,omitempty"`
}

// trialWork is about a second in a browser.
const trialWork = 50_000_000

func trial(host engine.Host, request engine.LearnRequest) (*TrialResponse, error) {
	job, err := engine.Prepare(host, request, engine.Oracle{})
	if err != nil {
		return nil, err
	}
	job.Budget = host.Budget(trialWork)
	result, err := job.Run()
	if err != nil {
		return nil, err
	}
	response := &TrialResponse{Cut: job.Budget.Err() != nil}
	v := &viewer{options: request.Draw}
	if v.language, err = engine.AsLanguage(result.Candidates[0].Model); err != nil {
		return nil, err
	}
	if v.figure(host.Budget(partWork)) == nil {
		response.Figure, response.DOT, response.Large = v.Figure, v.DOT, v.Large
	}
	response.Model, err = engine.Save(v.language)
	return response, err
}

// DisputeRequest asks where saved models disagree.
type DisputeRequest struct {
	Models []string `json:"models"`
}

// DisputeResponse holds strings, shortest first. Each is the shortest on which
// some two models differ, and any two that were seen to differ do so on one.
type DisputeResponse struct {
	Disputes []Dispute `json:"disputes"`
}

// A Dispute is a string with each model's answer: "accept", "reject" or "unknown".
type Dispute struct {
	Text    string   `json:"text"`
	Answers []string `json:"answers"`
	// Outputs holds what each transducer writes.
	Outputs []string `json:"outputs"`
}

// disputeWork bounds each comparison to a few hundredths of a second.
const disputeWork = 1 << 21

func dispute(host engine.Host, request DisputeRequest) (*DisputeResponse, error) {
	models, alphabet := make([]model.Language, len(request.Models)), word.NewAlphabet()
	for i, saved := range request.Models {
		var err error
		if models[i], err = load(saved); err != nil {
			return nil, err
		}
		alphabet = alphabet.Union(models[i].Alphabet())
	}
	var witnesses []*automaton.Witness
	var distinct []model.Language
	for _, m := range models {
		isNew := true
		for _, other := range distinct {
			result, err := compare.Languages(host.Budget(8*disputeWork), m, other, compare.Options{Work: disputeWork})
			if w := result.Witness; err == nil && w != nil {
				witnesses, alphabet = append(witnesses, w), alphabet.Union(w.Alphabet)
			} else if err == nil && result.Exact {
				isNew = false
				break
			}
		}
		if err := host.Pause(); err != nil {
			return nil, err
		}
		if isNew {
			distinct = append(distinct, m)
		}
	}
	words := make([]word.Word, len(witnesses))
	for i, w := range witnesses {
		words[i] = w.Word.Map(w.Alphabet.Mapping(alphabet))
	}
	slices.SortFunc(words, word.Compare)
	response := &DisputeResponse{}
	for _, w := range slices.CompactFunc(words, slices.Equal) {
		d := Dispute{Text: alphabet.Format(w)}
		for _, m := range models {
			verdict, output := answer(host.Budget(8*disputeWork), m, alphabet.Spell(w))
			d.Answers, d.Outputs = append(d.Answers, verdict), append(d.Outputs, output)
		}
		response.Disputes = append(response.Disputes, d)
	}
	return response, nil
}

func answer(b *budget.Budget, m model.Language, names []string) (verdict, output string) {
	accepts, err := m.Accepts(b, m.Alphabet().Word(names...))
	if t, ok := m.(model.Transduction); ok && accepts {
		output, err = model.OutputOf(b, t, names)
	}
	switch {
	case err != nil:
		return "unknown", ""
	case accepts:
		return "accept", output
	}
	return "reject", ""
}
