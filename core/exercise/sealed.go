package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/link"
)

// A Sealed exercise is one student's variant, kept by a server. A student can read all
// that reaches the browser, so its methods give only what the page would show.
type Sealed struct {
	e Exercise
	// problem counts from 1, if the exercise has alternatives.
	problem int
	// authors puts the author's letters back.
	authors *strings.Replacer
}

// A Verdict is the mark of an answer to a [Sealed] exercise.
type Verdict struct {
	Full  Mark `json:"full"`  // for the teacher
	Shown Mark `json:"shown"` // for the student
	// Mistakes has the findings of a wrong answer in the author's letters, so that students' can be compared.
	Mistakes []Mistake `json:"mistakes,omitempty"`
}

// A Mistake is a string on which an answer is wrong.
type Mistake struct {
	Text     string `json:"text"`
	Accepted bool   `json:"accepted"`          // by the answer, and so not by the target
	Variant  int    `json:"variant,omitempty"` // from 1, if the exercise has several
}

// Varies reports whether students may get different problems.
func (e Exercise) Varies() bool { return e.Rename || len(e.Alternatives) > 0 }

// Seal returns the variant of the student with this seed.
func (e Exercise) Seal(seed string) (Sealed, error) {
	variant, err := e.variant(seed)
	s := Sealed{e: variant, authors: strings.NewReplacer()}
	problem, _ := e.pick(seed)
	if len(e.Alternatives) > 0 {
		s.problem = problem + 1
	}
	if err != nil || !e.Rename {
		return s, err
	}
	// Renaming keeps the letters' order.
	own, errOwn := e.alternative(problem).letters()
	given, err := variant.letters()
	s.authors = replacer(given, own)
	return s, cmp.Or(errOwn, err)
}

// Check returns the first fault that would stop some student's variant from being posed.
// Such a fault may quote the target, so a server refuses the exercise and tells only its author.
func (e Exercise) Check(b *budget.Budget) error {
	for i := range 1 + len(e.Alternatives) {
		s, err := e.alternative(i).Seal("any")
		if err == nil {
			_, err = s.Pose(b)
		}
		if err != nil && len(e.Alternatives) > 0 {
			return fmt.Errorf("variant %d: %w", i+1, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Pose is [Pose] without the author's comments.
func (s Sealed) Pose(b *budget.Budget) (Posed, error) {
	posed, err := Pose(b, s.e)
	if err != nil {
		return Posed{}, err
	}
	if p := posed.Puzzle; p != nil {
		p.Sample, p.Counter = uncommented(p.Sample, p.Counter)
	}
	if posed.Hypothesis == nil {
		return posed, nil
	}
	hypothesis, err := authored("hypothesis", *posed.Hypothesis)
	if err == nil {
		*posed.Hypothesis, err = written(hypothesis)
	}
	return posed, err
}

// uncommented drops each line that begins with # and makes no difference to the sample.
func uncommented(examples, counter string) (string, string) {
	lines := [2][]string{strings.Split(examples, "\n"), strings.Split(counter, "\n")}
	text := func(i int) string { return strings.Join(lines[i], "\n") }
	meaning := func() (plain string) {
		if sample, err := samples.Read(text(0), text(1), nil); err == nil {
			plain, _ = samples.Write("txt", sample)
		}
		return plain
	}
	meant := meaning()
	for i := range lines {
		for at := len(lines[i]) - 1; at >= 0; at-- {
			if kept := lines[i]; strings.HasPrefix(strings.TrimSpace(kept[at]), "#") {
				if lines[i] = slices.Concat(kept[:at], kept[at+1:]); meaning() != meant {
					lines[i] = kept
				}
			}
		}
	}
	return text(0), text(1)
}

// Ask answers one query. The caller keeps the log, and counts it.
func (s Sealed) Ask(b *budget.Budget, query Query) (Reply, error) {
	replies, err := Ask(b, s.e, []Query{query})
	if err != nil {
		return Reply{}, err
	}
	return replies[0], nil
}

// Grade marks an answer, given the replies that the student has had. The answer's own log is ignored.
func (s Sealed) Grade(b *budget.Budget, answer Answer, replies []Reply) (v Verdict, err error) {
	e := s.e
	if e.Kind == Discover {
		e.Kind = Build
	}
	if v.Full, err = Grade(b, e, answer); err != nil {
		return v, err
	}
	if v.Full.Score < 100 {
		for _, f := range v.Full.Findings {
			v.Mistakes = append(v.Mistakes, Mistake{s.authors.Replace(f.Text), f.Accepted, s.problem})
		}
	}
	v.Shown = v.Full
	switch {
	case s.e.Kind == Teach:
		err = withoutModel(b, &v.Shown)
	case s.e.Kind == Discover && e.Limits.Queries > 0 && v.Full.Model != "":
		// Even with no queries left, or each further answer would be a free one.
		v.Shown.Summary = "This is not the hidden language. Only mistakes that your own questions show are listed."
		v.Shown.Findings, err = contradictions(b, e, v.Full.Model, replies)
		v.Shown.Notes = slices.DeleteFunc(slices.Clone(v.Full.Notes), tellsOfClass)
		v.Shown.Reach = ""
	}
	if errors.Is(err, budget.ErrExhausted) {
		v.Shown.Findings, err = nil, nil
	}
	return v, err
}

// withoutModel drops what a learner made, which is the target or near it. Each finding gets its own run instead.
func withoutModel(b *budget.Budget, mark *Mark) error {
	saved := link.Source{Format: "json", Text: mark.Model}
	mark.Model, mark.Findings = "", slices.Clone(mark.Findings)
	if len(mark.Findings) == 0 {
		return nil
	}
	m, err := readLanguage(saved, nil)
	if err != nil {
		return err
	}
	for i, f := range mark.Findings {
		if f.Report == nil {
			mark.Findings[i].Report = report(b, m, m.Alphabet().Split(f.Text))
		}
	}
	return nil
}

// tellsOfClass reports whether a note says that the target is infinite, or not regular.
func tellsOfClass(note string) bool {
	for _, why := range whySimpler {
		if note == why {
			return true
		}
	}
	return false
}

// Inherit makes s the next edition of a set. Each exercise that a former one's answers
// would follow takes that one's id and draw, so that students keep their variants.
// It returns the former place of each exercise, or -1.
func (s *Set) Inherit(former Set) []int {
	entries := make([]Entry, len(former.Items))
	for i, e := range former.Items {
		entries[i] = Entry{ID: e.ID, Title: e.Title}
	}
	from := s.byName(entries)
	for i, j := range from {
		if j >= 0 {
			s.Items[i].ID, s.Items[i].Draw = former.Items[j].ID, former.Items[j].Draw
		}
	}
	return from
}
