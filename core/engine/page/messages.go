package page

import (
	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/statement"
	"github.com/gramfold/gramfold/core/trace"
	"github.com/gramfold/gramfold/core/word"
)

// CatalogRequest asks what the engine can do.
type CatalogRequest struct{}

// CatalogResponse is what the page builds its controls from.
type CatalogResponse struct {
	Learners []learn.Learner `json:"learners"`
	// Reader lists the options of the sample reader. A word.Reading names one.
	Reader []samples.Option `json:"reader"`
	// Targets lists the formats in which a model can be typed, and Builtins the
	// languages that need only a name.
	Targets  []TypedFormat `json:"targets"`
	Builtins []Choice      `json:"builtins"`
	Present  int           `json:"present"` // [learn.DefaultPresent]
	// Work that was saved with lower versions than these must be upgraded.
	LinkVersion     int `json:"linkVersion"`
	ExerciseVersion int `json:"exerciseVersion"`
}

// A Choice is one line of a menu.
type Choice struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Description string `json:"description,omitempty"`
}

// LearnAndViewRequest asks for a run, and for the view of its result.
type LearnAndViewRequest struct {
	engine.LearnRequest
	// Shown may hold the saved model that is on show. While it fits the sample, and is not clearly worse, it
	// stands as the first answer, so that a key that changes nothing in the end does not change the picture twice.
	Shown string `json:"shown,omitempty"`
}

// LearnResponse is a learner's result, ready to show.
type LearnResponse struct {
	Sample engine.SampleSummary `json:"sample"`
	// Candidates has the learner's choice first. Total counts
	// them all, and is larger if the list was too long to send.
	Candidates []Candidate      `json:"candidates"`
	Total      int              `json:"total"`
	Complete   bool             `json:"complete"`
	Notes      []string         `json:"notes"`
	Stats      []model.Property `json:"stats"`
	View       View             `json:"view"` // of the first candidate
	// Pick is set if auto chose the learner.
	Pick *catalog.Recommendation `json:"pick,omitempty"`
	// Doubt is set if the examples are too few to trust the first candidate.
	Doubt *learn.Doubt `json:"doubt,omitempty"`
	// HeldOut says, in a sentence, how the learner did on examples that were kept from it.
	HeldOut string `json:"heldOut,omitempty"`
	// Overruled holds the lines whose labels the first candidate goes against.
	Overruled []learn.Overruled `json:"overruled,omitempty"`
	// Offer is set if overruling a few labels would give a far smaller model, and says so.
	Offer string `json:"offer,omitempty"`
	// Question is set if the candidate is a hypothesis that the user has yet to judge.
	Question *engine.Question `json:"question,omitempty"`
}

// A Candidate is a [learn.Candidate] with its model saved.
type Candidate struct {
	Model string `json:"model"`
	// Witness tells a runner-up from the first candidate.
	Witness *learn.Witness `json:"witness,omitempty"`
	// Statement is that of a runner-up, on one line, if it has one.
	Statement string `json:"statement,omitempty"`
	// Learner is the id of the learner that found it, if several competed.
	Learner string `json:"learner,omitempty"`
	// Marked holds the examples that the model rests on.
	Marked []word.Place `json:"marked,omitempty"`
}

// Progress is news of a run that has not ended.
type Progress struct {
	Text string  `json:"text"`
	Done float64 `json:"done"` // from 0 to 1; 0 if unknown
	// Best is the best sound result so far, sent only when it has changed.
	Best *LearnResponse `json:"best,omitempty"`
	// Stands is sent in place of the first Best if the model on show stays, and says how the sample was read.
	Stands *engine.SampleSummary `json:"stands,omitempty"`
}

// ReadRequest asks for the model that a text describes.
type ReadRequest struct {
	Source link.Source       `json:"source"`
	Reader map[string]string `json:"reader,omitempty"`
}

// ReadResponse holds a saved model.
type ReadResponse struct {
	Model string `json:"model"`
}

// ViewRequest asks for the ways to show a saved model.
type ViewRequest struct {
	Model string       `json:"model"`
	Draw  draw.Options `json:"draw,omitzero"`
	// Known holds the examples, which are no fresh members.
	Known *SampleTexts `json:"known,omitempty"`
}

// SampleTexts is a sample as it was typed.
type SampleTexts struct {
	Examples        string            `json:"examples"`
	CounterExamples string            `json:"counterExamples,omitempty"`
	Reader          map[string]string `json:"reader,omitempty"`
}

// A View shows one model. A part that would be too large is left out, and
// Missing says why under the part's name: "figure", "text", "rows" or "sentences".
type View struct {
	Kind   model.Kind `json:"kind"`
	Traits Traits     `json:"traits"`
	// Statement is the language in its plainest form, unless every form is too long to help.
	Statement *statement.Statement `json:"statement,omitempty"`
	// Fresh holds a few members that are not examples, in sample syntax.
	Fresh  []string     `json:"fresh"`
	Figure *draw.Figure `json:"figure,omitempty"`
	DOT    string       `json:"dot,omitempty"`
	// Large stands in for the figure of a machine to explore a part at a time.
	Large *Large `json:"large,omitempty"`
	// Text is the model's own text form, and Extension that of its file,
	// without the dot.
	Text      string `json:"text,omitempty"`
	Extension string `json:"extension"`
	// Rows is the lexicon of a categorial grammar, or the rules of a grammar.
	Rows []Row `json:"rows"`
	// Rewriting stands in for the rows of rules that rewrite an input.
	Rewriting *statement.Rewriting `json:"rewriting,omitempty"`
	// Categories holds the basic categories that the page offers to rename.
	Categories []string `json:"categories,omitempty"`
	// Sentences holds the first members, shortest first, in sample syntax.
	Sentences     []string          `json:"sentences"`
	MoreSentences bool              `json:"moreSentences"`
	Properties    []model.Property  `json:"properties"`
	Missing       map[string]string `json:"missing,omitempty"`
}

// A Row is a word with its categories, or a nonterminal with its right sides.
type Row struct {
	Head  string   `json:"head"`
	Items []string `json:"items"`
}

// TestRequest asks a saved model about each line of a text.
type TestRequest struct {
	Model  string            `json:"model"`
	Text   string            `json:"text"`
	Reader map[string]string `json:"reader,omitempty"`
	// Known holds the pairs of a model that only memorises them. Any other input then gets no output.
	Known *SampleTexts `json:"known,omitempty"`
}

// TestResponse holds a verdict for each line that is not blank or a comment.
type TestResponse struct {
	Verdicts []Verdict `json:"verdicts"`
}

// A Verdict is a model's answer on one line.
type Verdict struct {
	Line    int      `json:"line"`
	Symbols []string `json:"symbols"`
	// Structure is set if the line is a structure, and was judged as one.
	Structure bool `json:"structure,omitempty"`
	// Expected is "accept" or "reject" if the line has a label.
	Expected string `json:"expected,omitempty"`
	// ExpectedOutput is the second half of a line that is a pair.
	ExpectedOutput string `json:"expectedOutput,omitempty"`
	// Undecided is set if the budget ran out.
	Undecided bool `json:"undecided,omitempty"`
	Accepted  bool `json:"accepted"`
	// Guess is set, with no output, if the model only memorises and the line is none of its inputs.
	Guess bool `json:"guess,omitempty"`
	// Surprise is set if the model has probabilities.
	Surprise *trace.Surprise `json:"surprise,omitempty"`
	// Output is what a transducer writes, as [model.Output] gives it.
	Output string `json:"output,omitempty"`
}

// ShareRequest asks for the link of a page's state.
type ShareRequest struct {
	State link.State `json:"state"`           // without its model
	Model string     `json:"model,omitempty"` // the candidate on show, if any
}

// ShareResponse holds the part of a link that follows "#".
type ShareResponse struct {
	Fragment string `json:"fragment"`
}

// OpenRequest asks what a link holds.
type OpenRequest struct {
	Fragment string `json:"fragment"`
}

// OpenResponse is a link's state, and the view of its model if it has one.
// The view is drawn with the options in State.View, named as in a draw.Options.
type OpenResponse struct {
	State  link.State            `json:"state"` // without its model
	Model  string                `json:"model,omitempty"`
	Sample *engine.SampleSummary `json:"sample,omitempty"`
	View   *View                 `json:"view,omitempty"`
}
