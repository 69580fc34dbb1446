package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/teacher"
	"github.com/gramfold/gramfold/core/learn/unification"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/step"
	"github.com/gramfold/gramfold/core/word"
)

// TeacherText names the teacher as the source of a fault.
const TeacherText = "teacher"

// presentWork bounds the search for a target's members to a few seconds.
const presentWork = 1 << 29

// An Oracle is a teacher that is code, which a request cannot hold. It may be zero.
type Oracle struct {
	// Source, if not nil, gives the answers, to words over the task's alphabet.
	Source func(*word.Alphabet) (teacher.Source, error)
	// Writer is set in its place if the answers are a Mealy machine's outputs.
	Writer func(*word.Alphabet) (teacher.Writer, error)
	// Mealy is set if the user says that the teacher is a Mealy machine.
	Mealy bool
	// Symbols join those of the sample.
	Symbols []string
	// Text is set if the source reads any text, and not just the symbols of the sample.
	Text bool
}

// alphabetFor returns the symbols that a learner may ask about. A textbook's language gets no more than its own.
func (o Oracle) alphabetFor(learner learn.Learner, own *word.Alphabet) *word.Alphabet {
	names, anyText := o.Symbols, o.Text || own.IsOpen() // A target with [^"] reads any text too.
	if len(names) == 0 && anyText && learner.Widens && !catalog.FewSymbols(own) && !own.Spaced() {
		names = []string{"\t", "\n"}
		for c := ' '; c <= '~'; c++ {
			names = append(names, string(c))
		}
	}
	if len(names) == 0 {
		return own
	}
	return own.Union(word.NewAlphabet(names...))
}

// A Job is a request, read and ready to run. Set Report or Listen before Run.
type Job struct {
	learn.Task
	Learner learn.Learner
	// Presented is set if the sample is the target's first members.
	Presented bool
	// Target is the teacher, if that is a model.
	Target model.Language
	// Retold may hold a saved model. A learner that can do so gives the listener its steps, and does not search.
	Retold string
	// Selection is set if the learner is auto. Run sets its Outcome.
	Selection *catalog.Selection
	catalog.Outcome
	active    *Job
	person    *person
	witnesses []automaton.Witness // between the target and the hypotheses that were judged
}

// Prepare reads a request's texts. A learner that needs no teacher gets none,
// but may still learn from a target's members.
func Prepare(host Host, request LearnRequest, oracle Oracle) (*Job, error) {
	learner, err := catalog.Find(request.Learner)
	if err != nil {
		return nil, err
	}
	job, err := prepare(host, learner, request.keepingDisputes(), oracle)
	if err != nil && learner.Takes(learn.Errors) && request.Teacher == nil {
		err = offerErrors(request, err)
	}
	return job, err
}

func prepare(host Host, learner learn.Learner, request LearnRequest, oracle Oracle) (*Job, error) {
	job := &Job{Learner: learner, Task: learn.Task{Settings: request.Settings, Budget: host.Budget(budget.Unlimited)}}
	switch {
	case learner.Needs.Any:
		return job, job.prepareAuto(host, request, oracle)
	case learner.Needs.Equivalence:
		return job, job.prepareQueries(request, oracle)
	}
	if err := job.read(host, request); err != nil {
		return nil, err
	}
	if alphabet := oracle.alphabetFor(learner, job.Sample.Alphabet); alphabet != job.Sample.Alphabet {
		job.Sample = job.Sample.Over(alphabet)
	}
	switch alphabet := job.Sample.Alphabet; {
	case !learner.Needs.Membership:
	case oracle.Source != nil:
		source, err := oracle.Source(alphabet)
		if err != nil {
			return nil, err
		}
		job.Teacher = teacher.New(alphabet, source)
	case job.Target != nil:
		job.Teacher = teacher.Of(job.Target, alphabet)
	case request.Teacher != nil:
		job.person = newPerson(job.Sample, request.Teacher.Answers)
		job.Teacher = teacher.New(alphabet, job.person)
	}
	return job, nil
}

// Run runs the learner, once. If the user is the teacher, and has yet to answer
// a query, the error is a [*Question].
func (j *Job) Run() (*learn.Result, error) {
	if j.Selection != nil {
		outcome, result, err := j.Selection.Run(j.Task)
		if j.active != nil { // A request that no learner could read has no pick.
			j.Outcome = outcome
		}
		return result, err
	}
	if j.Listen != nil && j.Retold != "" && j.Learner.Retell != nil {
		return j.retell()
	}
	j.Window = step.Newest
	result, err := j.Learner.Learn(j.Task)
	if err == nil && j.Sample != nil && j.Sample.LeftOut() != "" {
		result.Notes = append(result.Notes, j.Sample.LeftOut())
	}
	if err == nil && j.Teacher != nil {
		queries, _ := j.Teacher.Queries()
		result.Stats = append(result.Stats, model.Property{Key: "membership-queries", Value: fmt.Sprint(queries)})
		result.AddVotes(j.Teacher.Votes())
	}
	return result, err
}

// retell gives the listener the steps that lead to the job's saved model.
func (j *Job) retell() (*learn.Result, error) {
	m, err := format.ReadJSON(j.Retold)
	if err != nil {
		return nil, err
	}
	return learn.Found(m), j.Learner.Tell(j.Task, m)
}

// ExplainPresented adds to a run's error that the examples are the target's first members, if
// they are and fewer may help. control names the setting for their number.
func (j *Job) ExplainPresented(err error, control string) error {
	j = j.Active()
	fault := *FaultOf(err)
	if !j.Presented || fault.Kind != OutOfBudget && fault.Kind != Negative {
		return err
	}
	members := j.Sample.Positive
	fault.Source, fault.Line = TeacherText, 0
	fault.Message = fmt.Sprintf("%s. The target gave %s, of up to %s: lower %s, or give examples of your own",
		strings.TrimSuffix(fault.Message, "."), word.Counted(len(members), "example"),
		word.Counted(len(members[len(members)-1].Word), "symbol"), control)
	return &fault
}

// ReadSample reads the examples of a request as its learner takes them, with no regard to its teacher.
func ReadSample(request LearnRequest) (*word.Sample, error) {
	sample, _, err := readSample(request.keepingDisputes(), request.Teacher != nil)
	return sample, err
}

// readSample also returns the options that it added, to read lines of data by character. None
// are added where a teacher or a lexicon expects the words.
func readSample(request LearnRequest, taught bool) (sample *word.Sample, added map[string]string, err error) {
	// A link may name one that this release lacks.
	learner, _ := catalog.Find(request.Learner)
	if !learner.Needs.Pairs && !learner.Needs.Any && request.Reader["traces"] == "" { // It could not take them.
		reader := map[string]string{}
		maps.Copy(reader, request.Reader)
		request.Reader, reader["traces"] = reader, "off"
	}
	switch auto := learner.Needs.Any; {
	case learner.Needs.Pairs || auto && samples.TabbedPairs(request.Examples, request.Reader):
		sample, err = samples.ReadPairs(request.Examples, request.CounterExamples, request.Reader)
	case learner.Lexical || auto && !taught && request.Settings[unification.Lexicon.Name] == "":
		return samples.ReadData(request.Examples, request.CounterExamples, request.Reader)
	default:
		sample, err = samples.Read(request.Examples, request.CounterExamples, request.Reader)
	}
	return sample, nil, err
}

func readTarget(source link.Source, options map[string]string) (model.Language, error) {
	if strings.TrimSpace(source.Text) == "" {
		return nil, &word.Error{Source: TeacherText, Message: "the target is empty"}
	}
	m, err := format.Read(source.Format, source.Text, options)
	if err != nil {
		return nil, about(TeacherText, err)
	}
	language, err := AsLanguage(m)
	return language, about(TeacherText, err)
}

// about returns err as a fault in the named text.
func about(source string, err error) error {
	if err == nil || errors.Is(err, budget.ErrExhausted) {
		return err
	}
	located := word.Error{Message: err.Error()}
	if e, ok := errors.AsType[*word.Error](err); ok {
		located = *e
	}
	located.Source = source
	return &located
}

// read reads the target and the sample. With a target, the sample is in its symbols, or is its first members.
func (j *Job) read(host Host, request LearnRequest) (err error) {
	if request.Teacher == nil || request.Teacher.Target == nil {
		j.Sample, err = ReadSample(request)
		return err
	}
	if j.Target, err = readTarget(*request.Teacher.Target, request.Reader); err != nil {
		return err
	}
	t, paired := j.Target.(model.Transduction)
	pairs := j.Learner.Needs.Pairs || j.Learner.Needs.Any && paired
	switch {
	case pairs && strings.TrimSpace(request.Examples) != "":
		j.Sample, err = ReadSample(request)
		return err
	case paired && pairs:
		j.Sample = &word.Sample{Alphabet: t.Alphabet(), Outputs: t.Outputs()}
		if t.Outputs().IsOpen() { // To a learner, the symbol that stands for those that are copied is one more.
			j.Sample.Alphabet, j.Sample.Outputs = t.Alphabet().Closed(), t.Outputs().Closed()
		}
		return j.present(host.Budget(presentWork), j.Target, cmp.Or(request.Teacher.Present, learn.DefaultPresent))
	case paired:
		return &word.Error{
			Source: TeacherText, Message: "the target is a transducer, and " + j.Learner.ID + " does not learn from pairs",
		}
	}
	j.Sample, err = readIn(j.Target.Alphabet(), request)
	if err != nil || len(j.Sample.Positive) > 0 {
		return err
	}
	return j.present(host.Budget(presentWork), j.Target, cmp.Or(request.Teacher.Present, learn.DefaultPresent))
}

func readIn(alphabet *word.Alphabet, request LearnRequest) (*word.Sample, error) {
	return samples.ReadIn(alphabet, request.Examples, request.CounterExamples, request.Reader)
}

// present makes examples of the target's first n members, shortest first.
func (j *Job) present(b *budget.Budget, target model.Language, n int) error {
	if n < 0 {
		return &word.Error{Source: TeacherText, Message: "the number of members to present must be 1 or more"}
	}
	s, mapping := j.Sample, target.Alphabet().Mapping(j.Sample.Alphabet)
	add := func(w, output word.Word) bool {
		s.Positive = append(s.Positive, word.Example{Word: w.Map(mapping), Output: output})
		return len(s.Positive) < n
	}
	var err error
	if t, ok := target.(model.Transduction); ok {
		err = t.Pairs(b, math.MaxInt32-1, add)
	} else {
		err = target.Words(b, math.MaxInt32-1, func(w word.Word) bool { return add(w, nil) })
	}
	j.Presented = true
	switch {
	case b.Spent() > presentWork:
		return budget.Exhausted(fmt.Sprintf("listing %d members of the target takes too long; %d were found", n,
			len(s.Positive)))
	case err == nil && len(s.Positive) == 0:
		return &word.Error{Source: TeacherText, Message: "the target has no members to present"}
	}
	return err
}
