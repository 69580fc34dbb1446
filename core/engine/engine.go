// Package engine runs a learner on the texts and options that the page and the command take.
//
// [Learn] does it in one call. [Prepare] gives a [Job], for a caller that has a program
// as its teacher or wants the steps. Equal requests get equal results unless a backstop fires.
package engine

import (
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/word"
)

// LearnRequest asks for one run of a learner.
type LearnRequest struct {
	Examples        string            `json:"examples"`
	CounterExamples string            `json:"counterExamples,omitempty"`
	Learner         string            `json:"learner"`
	Settings        learn.Settings    `json:"settings,omitempty"` // only options that this learner has
	Reader          map[string]string `json:"reader,omitempty"`
	Teacher         *link.Teacher     `json:"teacher,omitempty"`
	Draw            draw.Options      `json:"draw,omitzero"`
}

// Learn reads the request's texts and runs its learner. report may be nil.
func Learn(host Host, request LearnRequest, report func(learn.Progress)) (*learn.Result, error) {
	job, err := Prepare(host, request, Oracle{})
	if err != nil {
		return nil, err
	}
	job.Report = report
	return job.Run()
}

// A SampleSummary says how the texts were read.
type SampleSummary struct {
	Symbols    []string `json:"symbols"`
	Outputs    []string `json:"outputs,omitempty"` // the symbols of the outputs of pairs
	Positive   int      `json:"positive"`
	Negative   int      `json:"negative"`
	Apart      int      `json:"apart,omitempty"` // how many negative examples are in the text of counter-examples
	Structures int      `json:"structures"`      // how many positive examples are structures
	// Presented is set if the examples are the target's first members.
	Presented bool `json:"presented,omitempty"`
}

// Summary says how the texts of the job were read.
func (j *Job) Summary() *SampleSummary {
	if j.Active().Learner.Needs.Membership { // Any other learner of auto's has its sample, or a part of it.
		j = j.Active()
	}
	summary := summarise(j.Sample)
	summary.Presented = j.Presented
	return summary
}

// Summarise says how a request's texts read, or returns nil if they do not.
func Summarise(host Host, request LearnRequest) *SampleSummary {
	job, err := Prepare(host, request, Oracle{})
	if err == nil && (job.Teacher != nil || job.Adequate != nil || job.Selection != nil) {
		return job.Summary()
	}
	if sample, err := ReadSample(request); err == nil {
		return summarise(sample)
	}
	return nil
}

func summarise(sample *word.Sample) *SampleSummary {
	summary := &SampleSummary{
		Symbols: sample.Alphabet.Names(), Positive: len(sample.Positive), Negative: len(sample.Negative),
	}
	if sample.Outputs != nil {
		summary.Outputs = sample.Outputs.Names()
	}
	for _, example := range sample.Negative {
		if example.Apart {
			summary.Apart++
		}
	}
	for _, example := range sample.Positive {
		if example.Shape != nil {
			summary.Structures++
		}
	}
	return summary
}
