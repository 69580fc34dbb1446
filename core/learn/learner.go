// Package learn says what a learner is: a description, typed options and a
// function. The learners are in the packages below it, and package catalog
// lists them.
package learn

import (
	"fmt"
	"math"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// A Learner describes an algorithm. The page's controls, the command's flags
// and the reference table in the docs are all made from these values.
type Learner struct {
	ID      string   `json:"id"`
	Title   string   `json:"title"`   // a few words, for a menu
	Summary string   `json:"summary"` // one sentence: what it is for
	Group   string   `json:"group"`   // its heading in a menu, set by the catalog
	Paper   string   `json:"paper"`
	Needs   Input    `json:"needs"`
	Gives   Output   `json:"-"`
	Options []Option `json:"options,omitempty"`
	// Lexical is set if it finds numbers and words among characters, so that lines of data are not cut at their spaces.
	Lexical bool `json:"-"`
	// Widens is set if it asks which other symbols may stand for those of the sample, so that it gains by having more.
	Widens bool `json:"-"`
	// Run learns. Call it through [Learner.Learn].
	Run func(Task) (*Result, error) `json:"-"`
	// Retell, if not nil, gives the task's listener the steps from the sample to one
	// of the run's models, without the search that found it. Call it through
	// [Learner.Tell].
	Retell func(Task, model.Model) error `json:"-"`
}

// DefaultPresent is how many members of a target stand in for an empty sample:
// enough for most textbook languages, and short enough for the slowest learner.
const DefaultPresent = 12

// A Task is one run of a learner.
type Task struct {
	Sample   *word.Sample // may be nil for a learner that needs no examples
	Settings Settings
	// Teacher is set if the learner needs one. Its alphabet must hold the sample's.
	Teacher *teacher.Teacher
	// Adequate is set in its place for a learner that needs [Queries].
	Adequate *teacher.Adequate
	// Listen, if not nil, is called with each step.
	Listen step.Listener
	// Window chooses the part of a large table that a step shows.
	Window step.Window
	// Budget carries the caller's backstops, and may be nil. A search also
	// sets itself a limit of work.
	Budget *budget.Budget
	// Haste, if not 0, asks for a quick answer in place of the best: a search that heeds it
	// cuts its effort to about this much work.
	Haste int64
	// Report, if not nil, is called by a long run at regular amounts of work.
	Report func(Progress)
}

// Progress is the state of a run that has not ended.
type Progress struct {
	Text string  // what the learner is doing, in a few words
	Done float64 // the share of its budget or job that is behind it, or 0
	// Best, if not nil, builds the best sound result so far. It is set only
	// when that has changed, and must be called before Report returns.
	Best func() *Result
	// Partial is set if Best has learned from only a part of the sample, and so is no sign that the run will succeed.
	Partial bool
}

// A Result is what a learner found.
type Result struct {
	// Candidates holds at least one model, the learner's choice first.
	Candidates []Candidate
	// Complete is false if the budget cut a search short: the choice fits the
	// sample but is not proved best, and a list may lack members.
	Complete bool
	// Notes are plain sentences that the user should read with the result.
	Notes []string
	// Stats are counts for "--stats".
	Stats []model.Property
	// Doubt is set if the examples are too few to trust the choice.
	Doubt *Doubt
	// HeldOut is set if the choice was judged on a part of the sample that was kept from its learner.
	HeldOut *HeldOut
	// Overruled holds the lines whose labels the choice goes against, in order. Only the option [Errors] allows any.
	Overruled []Overruled
	// Offer is set if that option would give a far smaller model, and says so in a sentence.
	Offer string
}

// Overruled is a line that a result takes to be mislabelled.
type Overruled struct {
	word.Place
	Text     string `json:"text"`     // in sample syntax
	Positive bool   `json:"positive"` // the label that it was given
}

// HeldOut says how a learner did on examples that it was not shown. Those that its model
// rejected estimate the false alarms on new strings from the same source.
type HeldOut struct {
	Accepted int `json:"accepted"`
	Tried    int `json:"tried"`
}

func (h HeldOut) String() string {
	share := math.Floor(1000*float64(h.Accepted)/float64(h.Tried)) / 10
	return fmt.Sprintf("%d of %d examples (%v%%) were accepted by a model learned without them.",
		h.Accepted, h.Tried, share)
}

// A Doubt says why a sample does not settle its language, and what to ask next.
type Doubt struct {
	Reason string `json:"reason"` // one sentence
	// Question is the string whose label would tell the most, in sample syntax. It may be "".
	Question string `json:"question,omitempty"`
	// Memorised is set if the choice has only written its pairs down, so that its other outputs are no results.
	Memorised bool `json:"memorised,omitempty"`
}

// Language returns the learner's choice as a language. That of a transducer is its inputs.
func (r *Result) Language() model.Language {
	language, _ := r.Candidates[0].Model.(model.Language)
	return language
}

// AddVotes says in the counts and the notes how much a program was asked again.
func (r *Result) AddVotes(votes teacher.Votes) {
	r.Stats = append(r.Stats, votes.Stats()...)
	if note := votes.Note(); note != "" {
		r.Notes = append(r.Notes, note)
	}
}

// A Candidate is one model of a result.
type Candidate struct {
	Model model.Model
	// Witness tells a runner-up from the learner's choice.
	Witness *Witness
	// Marked holds the examples that the model rests on: the rest follow.
	Marked []word.Place
	// Learner is the id of the learner that found it, if several competed.
	Learner string
	// Bits is the length of the description of the model and the sample, or 0 if it was not judged.
	Bits float64
}

// A Witness is the shortest string on which a candidate and the first differ.
type Witness struct {
	Text     string `json:"text"`     // in sample syntax
	Accepted bool   `json:"accepted"` // by this candidate, and so not by the first
	// Of transductions, Text is an input. Output is what this candidate writes for it, and Instead what the first does.
	Output  string `json:"output,omitempty"`
	Instead string `json:"instead,omitempty"`
}

// Found returns the complete result that consists of m.
func Found(m model.Model) *Result {
	return &Result{Candidates: []Candidate{{Model: m}}, Complete: true}
}

// A Failure is a proved negative answer: no model of the learner's class fits
// the sample. A search that only ran out returns [budget.ErrExhausted].
type Failure struct {
	Message string
	Places  []word.Place // the examples at fault
}

func (f *Failure) Error() string { return f.Message }

// Where returns " (line n)" for a message about an example, or "" if a target or a folder gave it.
func Where(e word.Example) string {
	if e.Line == 0 || e.File {
		return ""
	}
	return fmt.Sprintf(" (line %d)", e.Line)
}
