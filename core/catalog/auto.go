package catalog

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/unification"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/compare"
)

// Auto chooses among the learners of the input's [Plan]. The result's first note says which it took and why.
var Auto = learn.Learner{
	ID:      "auto",
	Title:   "Choose for me",
	Summary: "Tries the learners that suit the input, and keeps the model that describes it most briefly.",
	Needs:   learn.Anything,
	Gives:   learn.AnyModel,
	Options: []learn.Option{unification.Lexicon, learn.Errors},
	Run:     runAuto,
}

func runAuto(task learn.Task) (*learn.Result, error) {
	in := Input{Sample: task.Sample, Lexicon: task.Settings[unification.Lexicon.Name]}
	switch {
	case task.Adequate != nil && task.Adequate.Mealy():
		in.Teacher = Machine
	case task.Adequate != nil:
		in.Teacher = Person
	case task.Teacher != nil && task.Teacher.Target() != nil:
		in.Target = task.Teacher.Target()
		in.Teacher = TeacherOf(task.Budget.Within(AttemptWork), in.Target)
	case task.Teacher != nil:
		in.Teacher = Program
	}
	in, err := in.Allowing(task.Settings[learn.Errors.Name])
	if err != nil {
		return nil, err
	}
	s := Selection{Input: in, Plan: Plan(in), Budget: task.Budget.Within, Poll: task.Budget.Err, Start: start}
	outcome, result, err := s.Run(task)
	if err != nil {
		return nil, err
	}
	result.Notes = slices.Insert(result.Notes, 0, outcome.Pick.String())
	return result, nil
}

// start runs a learner. If it asks equivalence queries, a teacher of membership alone is made to answer them.
func start(l learn.Learner, _ *Recommendation, task learn.Task) (_ *learn.Result, err error) {
	if l.Needs.Equivalence && task.Adequate == nil {
		if task.Adequate, err = task.Teacher.Adequate(task.Budget); err != nil {
			return nil, err
		}
	}
	return l.Learn(task)
}

// A Recommendation is auto's choice of a learner, with what to run it with by name.
type Recommendation struct {
	Learner  string         `json:"learner"`
	Settings learn.Settings `json:"settings,omitempty"`
	// Reader holds the options to add to the request's, so that the sample is read as auto read it.
	Reader map[string]string `json:"reader,omitempty"`
	Why    string            `json:"why"`
}

// Recommend returns an attempt on the input as auto's choice.
func (in Input) Recommend(attempt Attempt) *Recommendation {
	why := strings.TrimSpace(attempt.Why + " " + in.Reading)
	return &Recommendation{Learner: attempt.Learner.ID, Settings: attempt.Settings, Reader: in.Reader, Why: why}
}

// Command writes the choice as the arguments of "gramfold learn".
func (p *Recommendation) Command() string {
	text := p.Learner
	for _, options := range []map[string]string{p.Settings, p.Reader} {
		for _, name := range slices.Sorted(maps.Keys(options)) {
			text += " " + strings.Repeat("-", min(len(name), 2)) + name + " " + options[name]
		}
	}
	return text
}

func (p *Recommendation) String() string { return "auto chose " + p.Command() + ". " + p.Why }

const (
	// AttemptWork is what a learner may spend with nothing to show before auto
	// turns to the next: about half a second.
	AttemptWork = 100_000_000
	// CompareWork bounds a comparison of a hypothesis with the target to about a tenth of a second in wasm.
	CompareWork = 1 << 23
)

var errNoEarlyResult = budget.Exhausted("nothing was found in a short search")

// A Selection is one run of auto. [Auto] makes it from a task, and the engine from a request.
type Selection struct {
	Input
	Plan []Attempt
	// Budget returns a fresh budget under the caller's backstops, and Poll reports whether one has fired.
	Budget func(limit int64) *budget.Budget
	Poll   func() error
	// Start runs one learner of the plan.
	Start func(learn.Learner, *Recommendation, learn.Task) (*learn.Result, error)
	// Picked, if not nil, is told whose model the contest is about to report as its best so far.
	Picked func(*Recommendation)
}

func (s Selection) picked(pick *Recommendation) {
	if s.Picked != nil {
		s.Picked(pick)
	}
}

// An Outcome says how a selection ended.
type Outcome struct {
	// Pick is the learner whose result or error was returned, and Attempt the result's place in the plan.
	Pick    *Recommendation
	Attempt int
	// Repeatable is set if the input alone decided among several learners: no backstop fired.
	Repeatable bool
}

// Run settles on a learner. The task's listener gets the steps of that one alone.
func (s Selection) Run(task learn.Task) (Outcome, *learn.Result, error) {
	if s.Teacher == NoTeacher && len(s.Sample.Positive) == 0 {
		return Outcome{}, nil, learn.NoExamples()
	}
	if len(s.Plan) == 1 {
		pick := s.Recommend(s.Plan[0])
		result, _, err := s.try(s.Plan[0], pick, task, budget.Unlimited)
		return Outcome{Pick: pick}, result, err
	}
	silent := task
	silent.Listen = nil
	var failed failures
	outcome, result, err := s.chooseDespiteErrors(silent, &failed)
	chosen := s.Plan[outcome.Attempt]
	if err == nil && task.Listen != nil {
		_, _, err = s.try(chosen, outcome.Pick, task, budget.Unlimited)
	}
	if err != nil {
		return outcome, nil, err
	}
	failed.qualify(result, s.Plan[0].Learner.Needs.Membership && !chosen.Learner.Needs.Membership)
	outcome.Repeatable = failed.backstop == nil && s.Poll() == nil
	return outcome, result, nil
}

// choose tries each learner in turn, and holds the contest if none before it has a result. With
// a target it goes on until one agrees with it, and failing that takes the first that fits the sample.
func (s Selection) choose(task learn.Task, failed *failures) (outcome Outcome, result *learn.Result, err error) {
	for i, attempt := range s.Plan {
		if result != nil && !attempt.Learner.Needs.Membership {
			break
		}
		if attempt.Entry != nil {
			earlier := failed.String()
			if outcome, result, err = s.compete(task, i, failed); err != nil {
				return outcome, nil, err
			} else if result != nil {
				outcome.Pick.Why += earlier
			}
			break
		}
		patience := int64(AttemptWork)
		if i == len(s.Plan)-1 {
			patience = budget.Unlimited
		}
		pick := s.Recommend(attempt)
		found, b, err := s.try(attempt, pick, task, patience)
		switch {
		case err != nil && s.fatal(err):
			return Outcome{Pick: pick}, nil, err
		case err != nil:
			failed.add(pick, err, cmp.Or(b.Err(), s.Poll()))
			continue
		}
		pick.Why += failed.String()
		if !s.refuted(found.Candidates[0].Model) {
			return Outcome{Pick: pick, Attempt: i}, found, nil
		}
		if result == nil {
			outcome, result = Outcome{Pick: pick, Attempt: i}, found
		}
	}
	if result == nil {
		return Outcome{Pick: failed.pick}, nil, failed.err
	}
	return outcome, result, nil
}

// refuted reports whether there is a target, and a string is found on which m differs from it.
func (s Selection) refuted(m model.Model) bool {
	language, ok := m.(model.Language)
	if !ok || s.Target == nil {
		return false
	}
	result, err := compare.Languages(s.Budget(budget.Unlimited), language, s.Target, compare.Options{Work: CompareWork})
	return err == nil && result.Witness != nil
}

// fatal reports whether an error is one that no other learner should hide: the
// caller's stop, or a fault of a program that teaches.
func (s Selection) fatal(err error) bool {
	if errors.Is(err, context.Canceled) ||
		s.Teacher == Program && !isNegative(err) && !errors.Is(err, budget.ErrExhausted) {
		return true
	}
	stop := s.Poll()
	return stop != nil && !errors.Is(stop, budget.ErrExhausted)
}

// try runs one attempt, and returns its budget too. It gives up after patience units of work with no result, or
// after its share if that is more. Once a search has a result, it runs to its own end or that of its share.
func (s Selection) try(
	attempt Attempt, pick *Recommendation, task learn.Task, patience int64,
) (*learn.Result, *budget.Budget, error) {
	report, whole := task.Report, s.Budget(budget.Unlimited)
	task.Sample, task.Settings = s.Sample, attempt.settingsFor(s.Input)
	if attempt.Settings[learn.Errors.Name] != "" {
		task.Sample = s.written
	}
	share := int64(budget.Unlimited)
	if entry := attempt.Entry; entry != nil {
		share, patience = cmp.Or(entry.Work, share), max(patience, entry.Work)
		if entry.Blind {
			task.Sample = new(*s.Sample)
			task.Sample.Negative = nil
		}
		if entry.Part != nil {
			task.Sample.Positive = entry.Part
		}
	}
	task.Report = func(p learn.Progress) {
		if p.Best != nil && !p.Partial {
			patience = budget.Unlimited
		}
		if report != nil {
			report(p)
		}
	}
	task.Budget = budget.New(share, func() error {
		if task.Budget.Spent() > patience {
			return errNoEarlyResult
		}
		return whole.Spend(int(task.Budget.Spent() - whole.Spent()))
	})
	result, err := s.Start(attempt.Learner, pick, task)
	if err == nil && attempt.Entry != nil && attempt.Entry.Counted {
		result, err = counted(task.Budget, result, task.Sample)
	}
	if errors.Is(task.Budget.Err(), errNoEarlyResult) || err != nil && task.Budget.Spent() > share {
		return nil, task.Budget, errNoEarlyResult
	}
	return result, task.Budget, err
}
