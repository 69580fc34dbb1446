package page

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/step"
)

// StepsRequest asks for the list of a run's steps.
type StepsRequest struct {
	Run engine.LearnRequest `json:"run"`
	// Of may hold one of the run's models. A learner that can retell how it comes
	// about does so, and need not search again.
	Of string `json:"of,omitempty"`
	// By is the [Candidate.Learner] of that model. Its steps are told by that learner, and not by the winner.
	By string `json:"by,omitempty"`
	// Judge asks how each step's hypothesis stands to the target, which takes longer.
	Judge bool `json:"judge,omitempty"`
}

// StepsResponse lists steps. A run that fails has those that came before.
type StepsResponse struct {
	Steps []StepSummary `json:"steps"`
	More  bool          `json:"more,omitempty"` // the list was cut short
	// Interruption is the fault that kept the run from its last step. A proof that
	// no model fits is none: it is how the run ends.
	Interruption *engine.Fault `json:"interruption,omitempty"`
}

// A StepSummary is what is known of a step without building its picture.
type StepSummary struct {
	Reason      string            `json:"reason"`
	Examples    int               `json:"examples"`
	Agreement   *engine.Agreement `json:"agreement,omitempty"`
	Unification *step.Unification `json:"unification,omitempty"`
	// Changed is set, in a list that is judged, if the hypothesis is not that of the step before.
	Changed bool `json:"changed,omitempty"`
}

// StepRequest asks for one step of a run, counted from 0.
type StepRequest struct {
	Run   engine.LearnRequest `json:"run"`
	Of    string              `json:"of,omitempty"` // as in [StepsRequest]
	By    string              `json:"by,omitempty"`
	Index int                 `json:"index"`
	// Latest is set for the last step so far. Its table then has the answers that the user has given since.
	Latest bool `json:"latest,omitempty"`
}

// StepResponse is a step, ready to show. It has the parts that its learner gives.
type StepResponse struct {
	Model  string           `json:"model,omitempty"`
	Facts  []model.Property `json:"facts"`
	Table  *step.Table      `json:"table,omitempty"`
	Rules  *step.Rules      `json:"rules,omitempty"`
	Lights []step.Light     `json:"lights,omitempty"`
	Trees  []step.Tree      `json:"trees,omitempty"`
	// Question is set, in place of Model, if the user must answer it first.
	Question *engine.Question `json:"question,omitempty"`
}

// maxSteps is more steps than a slider has pixels.
const maxSteps = 2000

var errEnoughSteps = errors.New("the listener needs no more steps")

// replay runs a request again, and calls visit with each step until it returns false.
// Keeping no steps costs a run for each picture, and saves building the others.
func replay(
	host engine.Host, request engine.LearnRequest, of, by string, visit func(*engine.Job, step.Step) bool,
) error {
	listening, poll := true, host.Poll
	host.Poll = func() error {
		switch {
		case !listening:
			return errEnoughSteps
		case poll != nil:
			return poll()
		}
		return nil
	}
	job, err := engine.Prepare(host, request, engine.Oracle{})
	if err != nil {
		return err
	}
	job.Listen = func(s step.Step) { listening = listening && visit(job.Active(), s) }
	job.Retold = of
	isOf := func(c learn.Candidate) bool {
		saved, err := engine.Save(c.Model)
		return err == nil && saved == of
	}
	result, err := rerun(job, pickMemo{request: memoKey(request), of: of}, by, isOf)
	if err == nil && listening && of != "" {
		if i := slices.IndexFunc(result.Candidates, isOf); i > 0 {
			job.Listen(step.Step{
				Reason: "That is the learner's own choice. This is another model that its search found to fit the sample.",
				Model:  func() (model.Model, error) { return result.Candidates[i].Model, nil },
			})
		}
	}
	if err == nil || !listening {
		return nil
	}
	return job.ExplainPresented(err, membersControl)
}

// A pickMemo is the place in auto's plan of the attempt that gave a model for a request.
type pickMemo struct {
	request, of string
	attempt     int
}

// lastPick spares each step of a run the other learners of auto. The page has no oracle, and a pick that a
// backstop influenced is not kept, so the request and the model are all that it depends on.
var lastPick atomic.Pointer[pickMemo]

func memoKey(request engine.LearnRequest) string {
	request.Draw = draw.Options{}
	text, _ := json.Marshal(request) // It holds only text and whole numbers.
	return string(text)
}

// rememberPick keeps the attempt that a job settled on.
func rememberPick(job *engine.Job, memo pickMemo) {
	if job.Repeatable {
		memo.attempt = job.Attempt
		lastPick.Store(&memo)
	}
}

// rerun runs a job for its steps. Of auto's learners it runs only the one that gave the model, if that is known.
func rerun(job *engine.Job, memo pickMemo, by string, isOf func(learn.Candidate) bool) (*learn.Result, error) {
	s, last := job.Selection, lastPick.Load()
	switch {
	case s == nil:
		return job.Run()
	case last != nil && last.request == memo.request && last.of == memo.of:
		return s.Replay(last.attempt, job.Task)
	}
	memo.attempt = s.Source(by, isOf)
	if memo.attempt < 0 {
		defer rememberPick(job, memo)
		return job.Run()
	}
	if s.Poll() == nil {
		lastPick.Store(&memo)
	}
	return s.Replay(memo.attempt, job.Task)
}

func listSteps(host engine.Host, request StepsRequest) (*StepsResponse, error) {
	response := &StepsResponse{}
	judged := map[string]*engine.Agreement{} // most steps leave the hypothesis as it was
	previous := ""
	err := replay(host, request.Run, request.Of, request.By, func(job *engine.Job, s step.Step) bool {
		response.More = len(response.Steps) == maxSteps
		if response.More {
			return false
		}
		summary := StepSummary{Reason: s.Reason, Examples: s.Examples, Unification: s.Unification}
		if request.Judge && s.Model != nil && job.Target != nil {
			if m, saved, err := hypothesis(s); err == nil {
				if judged[saved] == nil {
					judged[saved] = job.Judge(host, m)
				}
				summary.Agreement, summary.Changed = judged[saved], saved != previous
				previous = saved
			}
		}
		response.Steps = append(response.Steps, summary)
		return true
	})
	if err == nil {
		return response, nil
	}
	switch fault := engine.FaultOf(err); {
	case fault.Kind == engine.Cancelled, len(response.Steps) == 0 && fault.Kind != engine.Unanswered:
		return nil, err
	case fault.Kind != engine.Negative:
		response.Interruption = fault
	}
	return response, nil
}

func hypothesis(s step.Step) (m model.Model, saved string, err error) {
	if m, err = s.Model(); err == nil {
		saved, err = engine.Save(m)
	}
	return m, saved, err
}

func showStep(host engine.Host, request StepRequest) (*StepResponse, error) {
	var response *StepResponse
	var failed error
	seen := 0
	err := replay(host, request.Run, request.Of, request.By, func(job *engine.Job, s step.Step) bool {
		seen++
		if seen <= request.Index {
			return true
		}
		response, failed = buildStep(job, s, request.Latest)
		return false
	})
	switch {
	case response != nil || failed != nil:
		return response, failed
	case err != nil:
		return nil, err
	}
	return nil, fmt.Errorf("this run has only %d steps", seen)
}

func buildStep(job *engine.Job, s step.Step, latest bool) (response *StepResponse, err error) {
	response = &StepResponse{}
	if s.Facts != nil {
		response.Facts = s.Facts()
	}
	if latest {
		if err := job.Recall(); err != nil {
			return nil, err
		}
	}
	if s.Table != nil {
		response.Table = s.Table()
	}
	if s.Rules != nil {
		response.Rules = s.Rules()
	}
	if s.Lights != nil {
		response.Lights = s.Lights()
	}
	if s.Trees != nil {
		response.Trees = s.Trees()
	}
	// The model comes last, since making it fit the sample may ask the teacher more.
	if s.Model != nil {
		_, response.Model, err = hypothesis(s)
	}
	if errors.As(err, &response.Question) {
		return response, nil
	}
	return response, err
}
