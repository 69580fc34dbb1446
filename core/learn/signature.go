package learn

// An Input says what a learner learns from.
type Input struct {
	Examples        bool `json:"examples,omitempty"`        // it needs at least one
	CounterExamples bool `json:"counterExamples,omitempty"` // only they keep it from generalising too far
	Structures      bool `json:"structures,omitempty"`      // a plain string stands for its flat FA structure
	Pairs           bool `json:"pairs,omitempty"`           // each example has an output
	Membership      bool `json:"membership,omitempty"`      // it asks a teacher membership queries
	Equivalence     bool `json:"equivalence,omitempty"`     // it also asks equivalence queries, and needs no sample
	Any             bool `json:"any,omitempty"`             // it hands what it is given to a learner that suits it
}

// The inputs of the catalog's learners.
var (
	Strings           = Input{Examples: true}
	Labelled          = Input{Examples: true, CounterExamples: true}
	Structures        = Input{Examples: true, Structures: true}
	Pairs             = Input{Examples: true, Pairs: true}
	StringsAndTeacher = Input{Examples: true, Membership: true}
	Queries           = Input{Membership: true, Equivalence: true}
	Anything          = Input{Any: true}
)

// String describes the input to a user.
func (in Input) String() string {
	text := "strings"
	switch {
	case in.Any:
		return "anything"
	case in.Membership && !in.Examples:
		return "a teacher"
	case in.Pairs:
		text = "pairs"
	case in.Structures:
		text = "structures"
	}
	if in.CounterExamples {
		text = "labelled " + text
	}
	if in.Membership {
		text += " and a teacher"
	}
	return text
}

// An Output is the class of models that a learner gives.
type Output uint8

// The classes of models.
const (
	AnyModel Output = iota
	DFA
	DFAOrMealy
	MealyOrMoore
	Transducer
	Subsequential
	CFG
	MCFG
	CBFG
	DLG
	CG
	KValuedCGs
	RecursiveCG
	Expression
	Pattern
	PFA
)

var outputNames = map[Output]string{
	AnyModel:      "what that learner gives",
	DFA:           "DFA",
	DFAOrMealy:    "DFA or Mealy machine",
	MealyOrMoore:  "Mealy or Moore machine",
	Expression:    "regular expression",
	Transducer:    "transducer",
	Subsequential: "subsequential transducer",
	CFG:           "context-free grammar",
	MCFG:          "multiple context-free grammar",
	CBFG:          "contextual binary feature grammar",
	DLG:           "distributional lattice grammar",
	CG:            "categorial grammar",
	KValuedCGs:    "k-valued categorial grammars",
	RecursiveCG:   "recursive automaton, as a categorial grammar",
	Pattern:       "pattern of counts and copies",
	PFA:           "probabilistic automaton",
}

// String describes the class to a user.
func (o Output) String() string { return outputNames[o] }

// Categorial reports whether the models are categorial grammars, which cannot derive the empty word.
func (o Output) Categorial() bool { return o == CG || o == KValuedCGs || o == RecursiveCG }
