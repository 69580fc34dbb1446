package exercise

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/word"
)

// Answers is the file that a student hands in. One that names no set, as in version 1,
// has its answers in the order of the exercises.
type Answers struct {
	Version int     `json:"version"`
	Set     string  `json:"set,omitempty"`   // the set's id
	Title   string  `json:"title,omitempty"` // and its title
	Student string  `json:"student"`
	Seed    string  `json:"seed"`
	Answers []Entry `json:"answers"`
}

// An Entry is a student's answer, and names the exercise as it was posed.
type Entry struct {
	ID    string `json:"id,omitempty"`
	Title string `json:"title,omitempty"`
	Draw  int    `json:"draw,omitempty"` // see [Exercise.Draw]
	Answer
	// Draft is what was typed but not submitted. It is not marked.
	Draft *Answer `json:"draft,omitempty"`
}

// Blank reports whether nothing is written.
func (a Answer) Blank() bool { return strings.TrimSpace(a.Text+a.Counter) == "" }

// A Matching is a student's answers, fitted to a set as it is today.
type Matching struct {
	// Entries has one for each exercise, in order, which is blank if the file has none.
	Entries []Entry `json:"entries"`
	// From gives the index in the file of each of Entries, or -1.
	From []int `json:"from"`
	// Strays holds the answers to exercises that the set does not have.
	Strays []Entry `json:"strays"`
}

// Match finds the answer to each exercise. It refuses answers to another set.
func (s Set) Match(b *budget.Budget, file Answers) (Matching, error) {
	named := slices.ContainsFunc(file.Answers, func(entry Entry) bool { return entry.ID != "" })
	if !s.owns(file) {
		return Matching{}, s.foreign(file)
	}
	if named {
		return s.matching(file, s.byName(file.Answers)), nil
	}
	from, err := s.byPlace(file)
	if err != nil {
		return Matching{}, err
	}
	m := s.matching(file, from)
	return m, s.checkPlaces(b, m, file.Seed)
}

// owns reports whether a file may hold answers to this set. A derived id changes with
// any problem, so then it is enough to share the title and one exercise.
func (s Set) owns(file Answers) bool {
	if file.Set == s.ID || len(file.Answers) > 0 && file.Set == "" && file.Answers[0].ID == "" {
		return true
	}
	shared := slices.ContainsFunc(file.Answers, func(entry Entry) bool {
		return slices.ContainsFunc(s.Items, func(e Exercise) bool { return e.ID == entry.ID })
	})
	if file.Set == "" {
		return shared || len(file.Answers) == 0
	}
	return shared && file.Title == s.Title && (isDerived(file.Set) || isDerived(s.ID))
}

func (s Set) foreign(file Answers) error {
	if file.Title == "" || file.Title == s.Title {
		return word.Errorf(0, "these answers are to another set of exercises: its id is %s, and this one's is %s",
			word.Excerpt(file.Set), word.Excerpt(s.ID))
	}
	return word.Errorf(0, "these answers are to another set of exercises, %s, and this one is %s",
		word.Excerpt(file.Title), word.Excerpt(s.Title))
}

// byName pairs exercises and entries by id, and then those whose derived id has changed by title.
func (s Set) byName(entries []Entry) []int {
	from, used := slices.Repeat([]int{-1}, len(s.Items)), make([]bool, len(entries))
	pair := func(same func(Exercise, Entry) bool) {
		for i, e := range s.Items {
			for j := 0; j < len(entries) && from[i] < 0; j++ {
				if !used[j] && same(e, entries[j]) {
					from[i], used[j] = j, true
				}
			}
		}
	}
	pair(func(e Exercise, entry Entry) bool { return e.ID == entry.ID })
	pair(func(e Exercise, entry Entry) bool {
		return e.Title != "" && e.Title == entry.Title && (isDerived(e.ID) || isDerived(entry.ID))
	})
	return from
}

// byPlace pairs exercises and entries by order: that of version 1, if both come from there.
func (s Set) byPlace(file Answers) ([]int, error) {
	from, entries := make([]int, len(s.Items)), file.Answers
	upgraded := file.Version == 1 && slices.ContainsFunc(s.Items, func(e Exercise) bool { return e.Draw > 0 })
	places := len(s.Items)
	for i, e := range s.Items {
		from[i] = i
		if upgraded {
			from[i], places = e.Draw-1, max(places, e.Draw)
		}
		if from[i] < 0 || from[i] >= len(entries) {
			from[i] = -1
		}
	}
	if len(entries) > places {
		return nil, word.Errorf(0, "this file has %d answers, and the set has %s",
			len(entries), word.Counted(len(s.Items), "exercise"))
	}
	return from, nil
}

func (s Set) matching(file Answers, from []int) Matching {
	m := Matching{Entries: make([]Entry, len(from)), From: from}
	used := make([]bool, len(file.Answers))
	for i, e := range s.Items {
		entry := &m.Entries[i]
		if j := from[i]; j >= 0 {
			*entry, used[j] = file.Answers[j], true
			if file.Version == 1 {
				entry.Draw = j + 1
			} else if entry.ID == e.ID && !isDerived(e.ID) {
				entry.Draw = 0 // A given id keeps its draw, so the file has no say.
			}
		}
		entry.ID, entry.Title, entry.Draw = e.ID, e.Title, cmp.Or(entry.Draw, e.draw())
	}
	for j, entry := range file.Answers {
		if !used[j] && (!entry.Blank() || entry.Draft != nil) {
			m.Strays = append(m.Strays, entry)
		}
	}
	return m
}

// Posing returns the set as it was posed to the student who gave these entries.
func (s Set) Posing(entries []Entry) Set {
	s.Items = slices.Clone(s.Items)
	for i, entry := range entries {
		s.Items[i].Draw = entry.Draw
	}
	return s
}

func (k Kind) takesModel() bool { return k == Build || k == Discover }

// suits reports whether an answer has only the parts that this kind of exercise asks for.
func (k Kind) suits(a Answer) bool {
	return a.Blank() ||
		(a.Format == "" || k.takesModel()) && (a.Counter == "" || k == Teach) && (len(a.Queries) == 0 || k == Discover)
}

// checkPlaces refuses answers that were paired by order, if it can tell that the order was another.
// One model that solves the wrong exercise may be the student's slip, but two are not.
func (s Set) checkPlaces(b *budget.Budget, m Matching, seed string) error {
	const advice = "the file does not name its exercises, so it needs the set in the order that the student had"
	var open []int
	for i, e := range s.Items {
		if !e.Kind.suits(m.Entries[i].Answer) {
			return word.Errorf(0, "answer %d is not for an exercise of the kind %s: %s", m.From[i]+1, e.Kind, advice)
		}
		if e.Kind.takesModel() {
			open = append(open, i)
		}
	}
	if len(open) < 2 {
		return nil
	}
	solves := func(entry Entry, i int) bool {
		e := s.Items[i]
		e.Draw = entry.Draw
		e, err := e.variant(seed)
		if err != nil || b.Err() != nil {
			return false
		}
		mark, err := Grade(b.Within(Work/16), e, entry.Answer)
		return err == nil && mark.Score == 100
	}
	open = slices.DeleteFunc(open, func(i int) bool { return solves(m.Entries[i], i) })
	unsolved, misplaced := slices.Clone(open), 0
	for _, i := range open {
		at := slices.IndexFunc(unsolved, func(j int) bool { return j != i && solves(m.Entries[i], j) })
		if at < 0 {
			continue
		}
		misplaced++
		if misplaced == 2 {
			return word.Errorf(0, "answer %d solves exercise %d, and is not the only one out of place: %s",
				m.From[i]+1, unsolved[at]+1, advice)
		}
		unsolved = slices.Delete(unsolved, at, at+1)
	}
	return nil
}
